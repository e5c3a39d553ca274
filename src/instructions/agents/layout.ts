// A snapshot, indexed the way agents look at a disk: by name and by folder.
import { oncePerKey } from '../../common/collections.ts';
import { compareText } from '../../report/order.ts';
import type { InstructionFile, MovedFolder, Settings, Snapshot } from '../../model/snapshot.ts';
import { childOf, folderOf, isBelow, relative } from '../paths.ts';
import { USER_FOLDERS, withUsualNames } from './user-folders.ts';

export interface Found {
  /** Differs from the file's path where it is a symlink. */
  name: string;
  file: InstructionFile;
}

export interface FileMatch extends Found {
  /** The folder that the pattern was found in. */
  folder: string;
  /** The pattern's first group. */
  stem: string;
}

const layouts = new WeakMap<Snapshot, Layout>();

export class Layout {
  readonly snapshot: Snapshot;
  readonly #byName = new Map<string, Found>();
  /** By the names that patterns are held against: a moved user folder stands in for the usual one. */
  readonly #sought: [string, Found][];
  readonly #above: string[];
  readonly #markers: Set<string>;

  /** One snapshot is resolved in many contexts. */
  static of(snapshot: Snapshot): Layout {
    if (!layouts.has(snapshot)) layouts.set(snapshot, new Layout(snapshot));
    return layouts.get(snapshot)!;
  }

  private constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.#above = snapshot.foldersAbove.map(({ path }) => path);
    this.#markers = new Set(snapshot.rootMarkers);
    for (const file of snapshot.files) this.#byName.set(file.path, { name: file.path, file });
    for (const { path, target } of snapshot.symlinks) {
      const file = target === undefined ? undefined : this.#byName.get(target)?.file;
      if (file) this.#byName.set(path, { name: path, file });
    }
    const { movedFolders = [] } = snapshot;
    this.#sought = [...this.#byName.values()].flatMap((found) => {
      const isDisplaced = movedFolders.some(({ agent }) => isBelow(found.name, USER_FOLDERS[agent].usual));
      const names = withUsualNames(found.name, movedFolders).slice(Number(isDisplaced));
      return names.map((name): [string, Found] => [name, found]);
    });
  }

  userFolder(agent: MovedFolder['agent']): string {
    return (
      this.snapshot.movedFolders?.find((moved) => moved.agent === agent)?.path ?? USER_FOLDERS[agent].usual
    );
  }

  find(name: string): Found | undefined {
    return this.#byName.get(name);
  }

  /** Those of `names` that the folder holds, in that order. */
  findIn(folder: string, names: readonly string[]): Found[] {
    return names.flatMap((name) => this.find(childOf(folder, name)) ?? []);
  }

  /** The names that end in this regular expression, in any folder, sorted. */
  readonly matching = oncePerKey((pattern: string): readonly FileMatch[] => {
    const expression = new RegExp(`^(?:(.*?)/)??${pattern}$`, 's');
    return this.#sought
      .flatMap(([name, found]) => {
        const match = expression.exec(name);
        return match ? [{ ...found, folder: match[1] ?? '.', stem: match[2] ?? '' }] : [];
      })
      .sort((a, b) => compareText(a.name, b.name));
  });

  /** The files with one of these names, in any folder. */
  named(names: readonly string[]): readonly FileMatch[] {
    return this.matching(`(${names.map((name) => name.replace(/[^\w/]/g, '\\$&')).join('|')})`);
  }

  settingsIn(folder: string, name: string): Settings | undefined {
    const path = childOf(folder, name);
    return this.snapshot.settings.find((settings) => settings.path === path);
  }

  /** Every known folder from the top down to this one. */
  foldersDownTo(folder: string): string[] {
    const folders: string[] = [];
    for (let next: string | undefined = folder; next !== undefined; next = this.#parentOf(next))
      folders.push(next);
    return folders.reverse();
  }

  /** The nearest folder, from this one up, that holds one of the markers. */
  rootOf(folder: string, markers: readonly string[]): string | undefined {
    return this.foldersDownTo(folder).findLast((parent) =>
      markers.some((marker) => this.#markers.has(childOf(parent, marker))),
    );
  }

  /** From the root down to the folder, or the folder alone where there is no root. */
  foldersFromRoot(folder: string, markers: readonly string[]): string[] {
    const folders = this.foldersDownTo(folder);
    return folders.slice(folders.indexOf(this.rootOf(folder, markers) ?? folder));
  }

  /** Unlike the names alone, this knows which folders outside the project lie above it. */
  isWithin(path: string, folder: string): boolean {
    return this.foldersDownTo(path).includes(folder);
  }

  /** The way from a folder above a path. The names above the root are not known, and `_` stands in for each. */
  pathFrom(folder: string, path: string): string {
    const index = this.#above.indexOf(folder);
    return index < 0 ? relative(folder, path) : '_/'.repeat(this.#above.length - index) + path;
  }

  #parentOf(folder: string): string | undefined {
    if (folder === '.') return this.#above.at(-1);
    if (this.#above.includes(folder)) return this.#above[this.#above.indexOf(folder) - 1];
    return /^(?:~|(?:\.\.\/)*\.\.)$/.test(folder) ? undefined : folderOf(folder);
  }
}
