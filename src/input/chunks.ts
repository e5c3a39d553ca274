import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { constants, gunzipSync } from 'node:zlib';

const buffer = Buffer.allocUnsafe(64 * 1024);
/** Unpacks to about 16 MB at the very most. */
const PACKED_OPENING_BYTES = 16 * 1024;

/** Synchronous, because a trail of many small files would spend most of its time waiting for Node's threads. */
export function* readBytes(path: string): Generator<Buffer> {
  const descriptor = openSync(path, 'r');
  try {
    for (let size; (size = readSync(descriptor, buffer)) > 0;) yield Buffer.from(buffer.subarray(0, size));
  } finally {
    closeSync(descriptor);
  }
}

export function* readChunks(path: string): Generator<string> {
  const decoder = new StringDecoder('utf8');
  for (const bytes of readBytes(path)) yield decoder.write(bytes);
  yield decoder.end();
}

/** The start of a file's text, whether it is packed with gzip or not. */
export function openingText(path: string): string {
  const [bytes = Buffer.alloc(0)] = readBytes(path);
  if (bytes.toString('hex', 0, 2) !== '1f8b') return bytes.toString();
  return gunzipSync(bytes.subarray(0, PACKED_OPENING_BYTES), {
    finishFlush: constants.Z_SYNC_FLUSH,
  }).toString();
}
