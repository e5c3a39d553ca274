// The file system, with every failure turned into an absent answer.
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, join, parse, resolve } from 'node:path';
import { isInside, portablePath } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import { InputError } from '../../common/error.ts';
import { compareText } from '../../report/order.ts';
import { normalise } from '../paths.ts';

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function statOf(location: string): Stats | undefined {
  return attempt(() => statSync(location, { throwIfNoEntry: false }));
}

export function realLocation(location: string): string | undefined {
  return attempt(() => realpathSync.native(location));
}

/** Only regular files are opened: a pipe would block. */
export function bytesOf(location: string): Buffer | undefined {
  return statOf(location)?.isFile() ? attempt(() => readFileSync(location)) : undefined;
}

/** As git tells it. UTF-16, which Windows PowerShell writes, is not. */
export function isText(bytes: Buffer): boolean {
  return !bytes.subarray(0, 8_000).includes(0);
}

export function entriesOf(folder: string): Dirent[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.sort((a, b) => compareText(a.name, b.name));
}

/** Turns locations on disk into the paths of a snapshot, and back. */
export class Naming {
  readonly root: string;
  readonly home: string | undefined;
  /** No path leads from one Windows drive to another, so the drives count as the folders of one more level. */
  readonly #aboveDrives: string;

  constructor(root: string, home: string | undefined) {
    try {
      readdirSync(root);
    } catch (error) {
      throw new InputError(
        `Cannot read the folder ${root}: ${systemReason(error)}. Name the project's root folder.`,
      );
    }
    this.root = realpathSync.native(root);
    this.home = home === undefined ? undefined : (realLocation(home) ?? resolve(home));
    const way = portablePath(parse(this.root).root, this.root);
    this.#aboveDrives = '../'.repeat(way ? way.split('/').length + 1 : 1);
  }

  pathOf(location: string): string {
    const { root, home } = this;
    const isInHome = home !== undefined && !isInside(root, location) && isInside(home, location);
    if (isInHome) return normalise(`~/${portablePath(home, location)}`);
    const path = portablePath(root, location);
    if (!isAbsolute(path)) return path || '.';
    return this.#aboveDrives + path.replace(/^\/\//, 'UNC/').replace(/^(\w):/, '$1');
  }

  locationOf(path: string): string {
    if (this.home !== undefined && isHomePath(path)) return join(this.home, path.slice(1));
    if (!path.startsWith(this.#aboveDrives)) return join(this.root, path);
    return resolve(
      path
        .slice(this.#aboveDrives.length)
        .replace(/^(\w)\//, '$1:/')
        .replace(/^UNC\//, '//'),
    );
  }
}

export function isHomePath(path: string): boolean {
  return path === '~' || path.startsWith('~/');
}
