import type { Bytes, Chunks } from '../bytes.ts';
import { UnusableFileError } from '../unusable.ts';

/** A regular file in an archive. Its bytes can be read until the next one is asked for. */
export interface Member {
  name: string;
  chunks: Chunks;
}

export class DamagedPackingError extends UnusableFileError {
  constructor(packing: string) {
    super(`its ${packing} data is cut short or corrupt; get the file again`);
  }
}

export async function exactly(input: Bytes, size: number, packing: string): Promise<Buffer> {
  const bytes = await input.read(size);
  if (bytes.length === size) return bytes;
  await input.skipRest();
  throw new DamagedPackingError(packing);
}

export async function* stretchOf(input: Bytes, size: number, packing: string): Chunks {
  for (let left = size; left > 0;) {
    const bytes = await input.next(left);
    if (bytes.length === 0) throw new DamagedPackingError(packing);
    left -= bytes.length;
    yield bytes;
  }
}
