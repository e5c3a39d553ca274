import { isObject, type JsonObject } from './json.ts';
import { plainFilesIn } from './packing/index.ts';
import { Splitter } from './splitter.ts';
import { decoderFor } from './text.ts';
import { UnusableFileError } from './unusable.ts';

const MOST_BYTES = 1_000_000;

/** The first thing that `pick` finds in the records near the start of a file, without reading the rest. */
export async function firstFound<T>(
  absolutePath: string,
  pick: (record: JsonObject) => T | undefined,
): Promise<T | undefined> {
  let found: T | undefined;
  const ignore = (): void => {};
  const splitter = new Splitter({
    value: (value) => (found ??= isObject(value) ? pick(value) : undefined),
    torn: ignore,
    text: ignore,
  });
  let size = 0;
  try {
    for await (const { bytes, opening } of plainFilesIn({ path: absolutePath, absolutePath })) {
      const decoder = decoderFor(opening);
      for await (const piece of bytes) {
        splitter.write(decoder.decode(piece, { stream: true }));
        if (found !== undefined || (size += piece.length) > MOST_BYTES) return found;
      }
    }
    splitter.end();
  } catch (error) {
    if (!(error instanceof UnusableFileError)) throw error;
  }
  return found;
}
