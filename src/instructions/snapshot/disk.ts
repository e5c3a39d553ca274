// The file system, with every failure turned into an absent answer.
import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, parse, resolve } from 'node:path';
import { isInside, portablePath } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import { InputError } from '../../common/error.ts';
import { compareText } from '../../report/order.ts';
import type { MovedFolder } from '../../model/snapshot.ts';
import { USER_FOLDERS } from '../agents/user-folders.ts';
import { normalise } from '../paths.ts';

export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export type DiskEntry = Pick<Dirent, 'name' | 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

/** What a snapshot is read from: the machine's files, or those of a commit in their place. */
export interface Disk {
  statOf(location: string): Pick<Stats, 'size' | 'isFile' | 'isDirectory'> | undefined;
  realLocation(location: string): string | undefined;
  bytesOf(location: string): Buffer | undefined;
  /** Sorted by name. */
  entriesOf(folder: string): DiskEntry[];
}

export const realDisk = {
  statOf: (location): Stats | undefined => attempt(() => statSync(location, { throwIfNoEntry: false })),
  realLocation: (location): string | undefined => attempt(() => realpathSync.native(location)),
  /** Only regular files are opened: a pipe would block. */
  bytesOf: (location): Buffer | undefined =>
    attempt(() => (statSync(location).isFile() ? readFileSync(location) : undefined)),
  entriesOf: (folder): DiskEntry[] =>
    (attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []).sort((a, b) =>
      compareText(a.name, b.name),
    ),
} satisfies Disk;

/** As git tells it. UTF-16, which Windows PowerShell writes, is not. */
export function isText(bytes: Buffer): boolean {
  return !bytes.subarray(0, 8_000).includes(0);
}

/** Turns locations on disk into the paths of a snapshot, and back. */
export class Naming {
  readonly root: string;
  readonly home: string | undefined;
  readonly disk: Disk;
  readonly movedFolders: MovedFolder[] = [];
  /** No path leads from one Windows drive to another, so the drives count as the folders of one more level. */
  readonly #aboveDrives: string;

  constructor(root: string, home: string | undefined, disk: Disk = realDisk, env?: NodeJS.ProcessEnv) {
    try {
      readdirSync(root);
    } catch (error) {
      throw new InputError(
        `Cannot read the folder ${root}: ${systemReason(error)}. Name the project's root folder.`,
      );
    }
    this.disk = disk;
    this.root = realpathSync.native(root);
    this.home = home === undefined ? undefined : (disk.realLocation(home) ?? resolve(home));
    const way = portablePath(parse(this.root).root, this.root);
    this.#aboveDrives = '../'.repeat(way ? way.split('/').length + 1 : 1);

    if (this.home === undefined) return;
    // The variables of this process say nothing of someone else's home folder.
    const variables = env ?? (this.home === disk.realLocation(homedir()) ? process.env : {});
    for (const agent of ['claude', 'codex', 'copilot'] as const) {
      const { usual, variable } = USER_FOLDERS[agent];
      const location = variables[variable] && resolve(variables[variable]);
      const path = location && this.pathOf(location);
      if (path && path !== usual) this.movedFolders.push({ agent, path });
    }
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
