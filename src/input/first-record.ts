import { readChunks } from './chunks.ts';
import { isObject, type JsonObject } from './json.ts';
import { Splitter } from './splitter.ts';

const CHUNKS_READ = 16;

/** The first record near the start of a file that passes `test`, without reading the rest. */
export function firstRecord(path: string, test: (record: JsonObject) => boolean): JsonObject | undefined {
  let found: JsonObject | undefined;
  const ignore = (): void => {};
  const splitter = new Splitter({
    value: (value) => (found ??= isObject(value) && test(value) ? value : undefined),
    torn: ignore,
    text: ignore,
  });
  let chunks = 0;
  for (const chunk of readChunks(path)) {
    splitter.write(chunk);
    if (found || ++chunks === CHUNKS_READ) return found;
  }
  splitter.end();
  return found;
}
