import { gzipSync, type GzipOptions } from 'fflate';

// fflate, because node:zlib promises no stable bytes across builds and processors.
const OPTIONS: GzipOptions = { level: 1, mem: 2, mtime: 0 };

export function gzipToBase64(json: string): string {
  const packed = gzipSync(Buffer.from(json), OPTIONS);
  return Buffer.from(packed.buffer, packed.byteOffset, packed.length).toString('base64');
}
