import { resolve, sep } from 'node:path';
import { filesIn, findFiles, type Found, type InputFile } from '../../input/find-files.ts';
import { UnusableFileError } from '../../input/unusable.ts';
import { compareText } from '../../report/order.ts';
import { lookAt } from './disk.ts';
import { noteOnNamed } from './notes.ts';

/** Each costs a look at all known files, so beyond this many one new search is cheaper. */
const MOST_FOLDER_CHANGES = 200;

/** The files that the named paths lead to, kept up to date without searching all folders again. */
export class TraceFiles {
  notes: string[] = [];
  #found?: Found;
  #files = new Map<string, InputFile>();
  /** From the real path of a named file, which is where its changes are seen. */
  #namedFiles = new Map<string, string>();
  #namedPlaces = new Set<string>();

  constructor(
    private readonly paths: readonly string[],
    private readonly exclude: readonly string[],
  ) {}

  get sorted(): InputFile[] {
    return [...this.#files.values()].sort((a, b) => compareText(a.path, b.path));
  }

  /** At the last search. */
  get passedOver(): number {
    return this.#found?.passedOver ?? 0;
  }

  search(): void {
    this.notes = [];
    const onUnusable = (namedAs: string, error: UnusableFileError): void =>
      void this.notes.push(noteOnNamed(namedAs, error));
    const paths = this.paths.filter((path) => {
      if (!isStream(path)) return true;
      onUnusable(path, new UnusableFileError('it is a pipe or a device, which cannot be followed'));
      return false;
    });
    this.#found = findFiles(paths, { exclude: this.exclude, onUnusable });
    const { files } = this.#found;
    this.#files = new Map(files.map((file) => [file.absolutePath!, file]));
    const named = files.filter((file) => file.namedAs !== undefined).map((file) => file.absolutePath!);
    this.#namedFiles = new Map(named.map((path) => [lookAt(path)?.realPath ?? path, path]));
    this.#namedPlaces = new Set(this.paths.flatMap((path) => [resolve(path), lookAt(path)?.realPath ?? '']));
  }

  /** Returns the absolute paths of the files to look at, or undefined if that is all of them. */
  notice(changed: ReadonlySet<string>): Set<string> | undefined {
    const touched = new Set<string>();
    let folders = 0;
    for (const path of changed) {
      const seen = lookAt(path);
      const named = seen?.stats.isFile() && seen.realPath === path && this.#namedFiles.get(path);
      if (named) {
        touched.add(named);
      } else if (this.#namedPlaces.has(path)) {
        // What is named decides the folder that all paths start from.
        return void this.search();
      } else if (seen?.stats.isFile() && seen.realPath === path) {
        touched.add(this.#add(path));
      } else if (!this.#files.has(path) && ++folders > MOST_FOLDER_CHANGES) {
        return void this.search();
      } else {
        touched.add(path);
        const isFolder = seen?.stats.isDirectory() && seen.realPath === path;
        const present = new Set(isFolder ? filesIn(path) : []);
        for (const file of this.#knownAt(path)) if (!present.has(file)) this.#files.delete(file);
        for (const file of present) touched.add(this.#add(file));
      }
    }
    return touched;
  }

  #knownAt(path: string): string[] {
    if (this.#files.has(path)) return [path];
    const folder = path + sep;
    return [...this.#files.keys()].filter((file) => file.startsWith(folder));
  }

  #add(path: string): string {
    const isExcluded = this.exclude.some((excluded) => lookAt(excluded)?.realPath === path);
    const file = !this.#files.has(path) && !isExcluded && this.#found?.fileAt(path);
    if (file) this.#files.set(path, file);
    return path;
  }
}

export function isStream(path: string): boolean {
  const stats = lookAt(path)?.stats;
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}
