import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

const buffer = Buffer.allocUnsafe(64 * 1024);

/**
 * Synchronous, because a trail of many small files would spend most of its time waiting on promises. All reads
 * share one buffer, so use or copy each piece at once.
 */
export function* readBytes(path: string): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  try {
    for (let size; (size = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, size);
  } finally {
    closeSync(descriptor);
  }
}

export function* readChunks(path: string): Generator<string> {
  const decoder = new StringDecoder('utf8');
  for (const bytes of readBytes(path)) yield decoder.write(bytes);
  yield decoder.end();
}
