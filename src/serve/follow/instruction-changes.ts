import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '../../input/paths.ts';
import { isHomePath, type Naming } from '../../instructions/snapshot/disk.ts';
import { nearMissOf } from '../../instructions/snapshot/near-misses.ts';
import { AGENT_FOLDERS, rolesOf, settingsAgentOf } from '../../instructions/snapshot/places.ts';
import { INSTRUCTION_FOLDERS } from '../../instructions/snapshot/walk.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { lookAt } from './disk.ts';
import type { Change, WatchedPaths } from './watcher.ts';

/** Where a snapshot comes from, and which changes there make it out of date. */
export class InstructionChanges {
  readonly places: WatchedPaths;
  /** Read, so an edit matters. */
  readonly #read = new Set<string>();
  /** Looked for, so it matters whether they exist. */
  readonly #sought = new Set<string>();
  /** An import or a link that leads nowhere is tried from several folders. */
  readonly #missingNames = new Set<string>();
  readonly #linkedFolders: { link: string; target: string }[] = [];

  constructor(
    private readonly naming: Naming,
    private readonly snapshot: Snapshot,
  ) {
    const at = (path: string): string => resolve(naming.locationOf(path));
    for (const { path } of [...snapshot.files, ...snapshot.settings, ...snapshot.symlinks]) {
      const seen = lookAt(at(path));
      if (seen?.stats.isDirectory()) this.#linkedFolders.push({ link: at(path), target: seen.realPath });
      this.#read.add(at(path)).add(seen?.realPath ?? at(path));
    }
    for (const { path, imports = [], references } of snapshot.files) {
      for (const { target, written } of [...imports, ...references]) {
        if (target !== undefined) this.#sought.add(at(target));
        if (target !== undefined || written === undefined) continue;
        this.#sought.add(isHomePath(written) ? at(written) : resolve(dirname(at(path)), written));
        this.#missingNames.add(basename(written));
      }
    }

    const above = naming.home === undefined ? [] : foldersAbove(naming.root);
    const parents = naming.home === undefined ? [] : [...above, naming.home];
    const agentFolders = [
      ...parents.flatMap((parent) => AGENT_FOLDERS.map((name) => join(parent, name))),
      ...naming.movedFolders.map(({ path }) => at(path)),
    ];
    const trees = [
      naming.root,
      ...agentFolders.flatMap((folder) => INSTRUCTION_FOLDERS.map((name) => join(folder, name))),
      ...this.#linkedFolders.map(({ target }) => target),
    ];
    const elsewhere = [...this.#read, ...this.#sought].filter(
      (path) => !isInside(naming.root, path) || path.includes('node_modules'),
    );
    this.places = { trees, entries: [...above, ...agentFolders, ...elsewhere] };
    for (const path of [...trees, ...agentFolders]) this.#sought.add(path);
  }

  matters(location: string, change: Change): boolean {
    if (this.#read.has(location)) return true;
    if (change === 'edited') return false;
    if (this.#sought.has(location) || this.#missingNames.has(basename(location))) return true;
    if (change === 'removed') return [...this.#read].some((path) => isInside(location, path));
    const throughLinks = this.#linkedFolders
      .filter(({ target }) => isInside(target, location))
      .map(({ link, target }) => link + location.slice(target.length));
    return [location, ...throughLinks].some((each) => this.#isLookedFor(this.naming.pathOf(each)));
  }

  #isLookedFor(name: string): boolean {
    // A skill is often added as a link to its folder.
    const names = [name, `${name}/SKILL.md`];
    return (
      names.some((each) => rolesOf(each, this.snapshot.settings, this.naming.movedFolders) !== undefined) ||
      settingsAgentOf(name, this.naming.movedFolders) !== undefined ||
      nearMissOf(name, () => false) !== undefined
    );
  }
}

function foldersAbove(root: string): string[] {
  const folders: string[] = [];
  for (let folder = root; dirname(folder) !== folder; folder = dirname(folder)) folders.push(dirname(folder));
  return folders;
}
