import {
  createGunzip,
  createInflateRaw,
  gunzipSync,
  inflateRawSync,
  type Gunzip,
  type InflateRaw,
} from 'node:zlib';
import type { Bytes, Chunks } from '../bytes.ts';
import { DamagedPackingError } from './archive.ts';

/** Unpacks to about 32 MB at the very most. */
const PIECE_BYTES = 32 * 1024;
const OPTIONS = { chunkSize: 128 * 1024 };

export const gunzip = (input: Bytes): Chunks => unpack(gunzipSync, createGunzip, input, 'gzip');
export const inflate = (input: Bytes): Chunks => unpack(inflateRawSync, createInflateRaw, input, 'zip');

type Create = (options: object) => Gunzip | InflateRaw;

/** A stream costs several trips to Node's threads, which is most of the time for an archive of small files. */
async function* unpack(
  atOnce: (bytes: Buffer) => Buffer,
  create: Create,
  input: Bytes,
  packing: string,
): Chunks {
  const packed = await input.peek(PIECE_BYTES);
  let whole: Buffer | undefined;
  try {
    if (packed.length < PIECE_BYTES) whole = atOnce(packed);
  } catch {
    // The stream gives what comes before the fault.
  }
  if (!whole) return yield* through(create, input, packing);
  yield whole;
  await input.skipRest();
}

/** Not a pipeline, which drops what it has unpacked and not yet delivered when it meets a fault. */
async function* through(create: Create, input: Bytes, packing: string): Chunks {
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
