import { append } from '../../common/collections.ts';
import { compareText } from '../../report/order.ts';
import { baseName, folderOf, isBelow } from '../paths.ts';

/** The project's files and folders by name, so that no question reads the whole list. */
export class PathIndex {
  readonly #folders = new Set<string>();
  readonly #byLowerCaseName = new Map<string, string[]>();

  constructor(paths: Iterable<string>) {
    for (const path of paths) {
      this.#add(path);
      for (let up = folderOf(path); up !== '.' && !this.#folders.has(up); up = folderOf(up)) {
        this.#folders.add(up);
        this.#add(up);
      }
    }
  }

  #add(path: string): void {
    append(this.#byLowerCaseName, baseName(path).toLowerCase(), path);
  }

  hasFolder(path: string): boolean {
    return path === '.' || this.#folders.has(path);
  }

  has(path: string): boolean {
    return this.hasFolder(path) || this.named(baseName(path)).includes(path);
  }

  /** Files and folders with this name, in any letter case. */
  named(name: string): readonly string[] {
    return this.#byLowerCaseName.get(name.toLowerCase()) ?? [];
  }

  /** Prose often gives only the end of a path. */
  hasEnding(ending: string): boolean {
    return this.named(baseName(ending)).some((path) => path === ending || path.endsWith(`/${ending}`));
  }

  /** Where a missing file went: its one namesake nearest to where it should be. */
  findMoved(missing: string): string | undefined {
    const namesakes = [...new Set(this.named(baseName(missing)))].sort(compareText);
    const recased = namesakes.find((path) => path.toLowerCase() === missing.toLowerCase());
    if (recased) return recased;
    for (let folder = folderOf(missing); ; folder = folderOf(folder)) {
      const near = namesakes.filter((path) => isBelow(path, folder));
      if (near.length > 0 || folder === '.') return near.length === 1 ? near[0] : undefined;
    }
  }
}
