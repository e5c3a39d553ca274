import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { progress } from './progress.ts';

const buffer = Buffer.allocUnsafe(256 * 1024);

/** Synchronous, because a trail of many small files would spend most of its time waiting on promises. */
export function* readChunks(path: string): Generator<string> {
  const descriptor = openSync(path, 'r');
  try {
    const decoder = new StringDecoder('utf8');
    for (let size; (size = readSync(descriptor, buffer)) > 0;) {
      progress.emit('read', size);
      yield decoder.write(buffer.subarray(0, size));
    }
    yield decoder.end();
  } finally {
    closeSync(descriptor);
  }
}
