// A list of git's files, laid over the place of the checkout.
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { isInside, portablePath } from '../../input/paths.ts';
import { compareText } from '../../report/order.ts';
import { baseName, childOf, folderOf } from '../paths.ts';
import { type Disk, type DiskEntry, realDisk } from '../snapshot/disk.ts';

const MAX_LINK_HOPS = 40;

export interface TreeFile {
  path: string;
  kind: 'file' | 'link' | 'submodule';
  /** Of a link, where it leads. */
  read: () => Buffer | undefined;
}

/**
 * What lies outside the repository, in a submodule or in node_modules is the same for every commit. It is
 * taken from the machine where a file names it, and never listed.
 */
export class TreeDisk implements Disk {
  readonly #files = new Map<string, TreeFile>();
  readonly #folders = new Map([['.', new Set<string>()]]);

  constructor(
    private readonly top: string,
    files: readonly TreeFile[],
  ) {
    for (const file of [...files, { path: '.git', kind: 'file', read: () => undefined } as const]) {
      this.#files.set(file.path, file);
      this.#enter(file.path);
    }
  }

  realLocation(location: string, hops = 0): string | undefined {
    if (!isInside(this.top, location)) return this.#fromOutside(location, hops);
    const names = portablePath(this.top, location).split('/').filter(Boolean);
    let path = '.';
    for (const [index, name] of names.entries()) {
      path = childOf(path, name);
      const file = this.#files.get(path);
      if (file?.kind === 'link') {
        const target = file.read()?.toString();
        if (!target || hops >= MAX_LINK_HOPS) return undefined;
        const start = isAbsolute(target) ? target : join(dirname(join(this.top, path)), target);
        return this.realLocation(resolve(start, names.slice(index + 1).join(sep)), hops + 1);
      }
      if (file?.kind === 'submodule' || name === 'node_modules') return realDisk.realLocation(location);
      if (!file && !this.#folders.has(path)) return undefined;
    }
    return join(this.top, path);
  }

  statOf(location: string): ReturnType<Disk['statOf']> {
    const real = this.realLocation(location);
    if (real === undefined) return undefined;
    const path = this.#pathOf(real);
    const file = this.#files.get(path);
    if (file?.kind !== 'file' && !this.#folders.has(path)) return realDisk.statOf(real);
    return {
      isFile: () => file !== undefined,
      isDirectory: () => file === undefined,
      get size() {
        return file?.read()?.length ?? 0;
      },
    };
  }

  bytesOf(location: string): Buffer | undefined {
    const real = this.realLocation(location);
    if (real === undefined) return undefined;
    const file = this.#files.get(this.#pathOf(real));
    return file ? file.read() : realDisk.bytesOf(real);
  }

  entriesOf(folder: string): DiskEntry[] {
    const real = this.realLocation(folder);
    const paths = real === undefined ? [] : (this.#folders.get(this.#pathOf(real)) ?? []);
    return [...paths].sort(compareText).map((path) => {
      const kind = this.#files.get(path)?.kind;
      return {
        name: baseName(path),
        isFile: () => kind === 'file',
        isSymbolicLink: () => kind === 'link',
        isDirectory: () => kind !== 'file' && kind !== 'link',
      };
    });
  }

  /** The way in may be a link of the machine's, as /tmp is on macOS. */
  #fromOutside(location: string, hops: number): string | undefined {
    const real = realDisk.realLocation(location);
    return real !== undefined && isInside(this.top, real) ? this.realLocation(real, hops) : real;
  }

  #pathOf(location: string): string {
    return portablePath(this.top, location) || '.';
  }

  #enter(path: string): void {
    for (let child = path; child !== '.'; child = folderOf(child)) {
      if (this.#folders.get(folderOf(child))?.add(child)) return;
      this.#folders.set(folderOf(child), new Set([child]));
    }
  }
}
