// The file system, with every failure turned into an absent answer.
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isInside } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import { InputError } from '../../model/error.ts';
import { compareText } from '../../model/order.ts';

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

export function entriesOf(folder: string): Dirent[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.sort((a, b) => compareText(a.name, b.name));
}

/** Turns locations on disk into the paths of a snapshot, and back. */
export class Naming {
  readonly root: string;
  readonly home: string | undefined;

  constructor(root: string, home: string | undefined) {
    try {
      readdirSync(root);
    } catch (error) {
      throw new InputError(`Cannot read the folder ${root}: ${systemReason(error)}.`);
    }
    this.root = realpathSync.native(root);
    this.home = home === undefined ? undefined : (realLocation(home) ?? resolve(home));
  }

  pathOf(location: string): string {
    const { root, home } = this;
    const isInHome = home !== undefined && !isInside(root, location) && isInside(home, location);
    const path = relative(isInHome ? home : root, location).replaceAll(sep, '/');
    if (isInHome) return path ? `~/${path}` : '~';
    return path || '.';
  }

  locationOf(path: string): string {
    if (this.home !== undefined && isHomePath(path)) return join(this.home, path.slice(1));
    return isAbsolute(path) ? path : join(this.root, path);
  }
}

export function isHomePath(path: string): boolean {
  return path === '~' || path.startsWith('~/');
}
