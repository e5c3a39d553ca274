import { fileNear, type InputFile } from '../input/find-files.ts';

/** Each file once, and right after a named one its companions, which are asked for once it has been read. */
export function* inReadingOrder(
  files: readonly InputFile[],
  companionsOf: (absolutePath: string) => readonly string[],
): Generator<InputFile> {
  const given = new Map(files.map((file) => [file.absolutePath, file]));
  const done = new Set<string | undefined>();
  for (const file of files) {
    if (done.has(file.absolutePath)) continue;
    done.add(file.absolutePath);
    yield file;
    if (file.namedAs === undefined || file.absolutePath === undefined) continue;
    for (const companion of companionsOf(file.absolutePath)) {
      if (done.has(companion)) continue;
      done.add(companion);
      yield given.get(companion) ?? fileNear(file.path, file.absolutePath, companion);
    }
  }
}
