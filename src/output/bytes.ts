import { sum } from '../common/collections.ts';

/** Without joining them, which would take a copy. */
export function bytesOf(pieces: readonly string[]): Buffer {
  const bytes = Buffer.allocUnsafe(sum(pieces.map((piece) => Buffer.byteLength(piece))));
  let end = 0;
  for (const piece of pieces) end += bytes.write(piece, end);
  return bytes;
}
