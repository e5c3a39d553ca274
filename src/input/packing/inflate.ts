import { createGunzip, createInflateRaw, type Gunzip, type InflateRaw } from 'node:zlib';
import type { Bytes, Chunks } from '../bytes.ts';
import { DamagedPackingError } from './archive.ts';

/** Unpacks to about 32 MB at the very most. */
const PIECE_BYTES = 32 * 1024;
const OPTIONS = { chunkSize: 128 * 1024 };

export const gunzip = (input: Bytes): Chunks => through(createGunzip, input, 'gzip');
export const inflate = (input: Bytes): Chunks => through(createInflateRaw, input, 'zip');

/** Not a pipeline, which drops what it has unpacked and not yet delivered when it meets a fault. */
async function* through(
  create: (options: object) => Gunzip | InflateRaw,
  input: Bytes,
  packing: string,
): Chunks {
  const stream = create(OPTIONS);
  const unpacked: Buffer[] = [];
  let wake = (): void => {};
  stream.on('data', (bytes: Buffer) => unpacked.push(bytes));
  // After a fault, zlib closes the stream and never calls back.
  stream.on('error', () => {}).on('close', () => wake());
  try {
    while (!stream.closed) {
      const bytes = await input.next(PIECE_BYTES);
      if (stream.closed) break;
      await new Promise<void>((resolve) => {
        wake = resolve;
        if (bytes.length > 0) stream.write(bytes, () => resolve());
        else stream.end();
      });
      yield* unpacked.splice(0);
    }
    if (stream.errored) throw new DamagedPackingError(packing);
  } finally {
    stream.destroy();
  }
}
