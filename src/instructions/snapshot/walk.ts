// Lists the names that an agent could come across.
import { dirname, join } from 'node:path';
import { isInside } from '../../input/paths.ts';
import { childOf, folderOf, isInDependency, isInProject, normaliseTyped } from '../paths.ts';
import type { Naming } from './disk.ts';
import { MAX_LINKED_NAMES } from '../limits.ts';
import { AGENT_FOLDERS, STANDARD_NAMES } from './places.ts';

const IN_AGENT_FOLDER = /(?:^|\/)\.(?:claude|codex|gemini|agents|cursor|github)(?:\/|$)/;
/** Beside these, a user's agent folders hold sessions and caches by the thousand. */
export const INSTRUCTION_FOLDERS = ['rules', 'commands', 'skills', 'agents', 'instructions'];

export class Listing {
  /** The project's own files and symlinks. */
  readonly paths: string[] = [];
  readonly folders: string[] = ['.'];
  /** Names below linked folders, in dependencies, in the home folder and above the root. */
  readonly otherNames: string[] = [];
  readonly linkedFolders: string[] = [];
  /** Top down. */
  readonly foldersAbove: string[] = [];
  readonly gitMarkers: string[] = [];
  readonly #naming: Naming;

  constructor(naming: Naming, visited: readonly string[]) {
    this.#naming = naming;
    this.#walkProject();
    for (const path of visited) this.#listDependency(normaliseTyped(path));
    if (naming.home === undefined) return;

    for (let folder = naming.root; dirname(folder) !== folder; folder = dirname(folder)) {
      this.foldersAbove.unshift(naming.pathOf(dirname(folder)));
    }
    for (const folder of this.foldersAbove) this.#listFiles(folder);
    for (const parent of new Set([...this.foldersAbove, '~']))
      for (const name of AGENT_FOLDERS) this.#listAgentFolder(`${parent}/${name}`);
    for (const { path } of naming.movedFolders) this.#listAgentFolder(path);
  }

  #walkProject(): void {
    // The list grows while it is walked.
    for (const folder of this.folders) {
      for (const entry of this.#naming.disk.entriesOf(join(this.#naming.root, folder))) {
        const path = childOf(folder, entry.name);
        if (entry.name === 'node_modules') continue;
        if (entry.name === '.git') this.gitMarkers.push(path);
        else if (entry.isDirectory()) this.folders.push(path);
        else {
          this.paths.push(path);
          if (entry.isSymbolicLink() && IN_AGENT_FOLDER.test(path)) this.#listTree(path, []);
        }
      }
    }
  }

  /** Dependencies are too many to walk, and their files matter only to an agent that goes there. */
  #listDependency(path: string): void {
    if (!isInProject(path)) return;
    for (let folder = path; isInDependency(`${folder}/`); folder = folderOf(folder)) {
      const names = STANDARD_NAMES.map((name) => `${folder}/${name}`);
      this.otherNames.push(
        ...names.filter((name) => this.#naming.disk.statOf(this.#naming.locationOf(name))),
      );
    }
  }

  #listAgentFolder(folder: string): void {
    this.#listFiles(folder);
    for (const name of INSTRUCTION_FOLDERS) this.#listTree(childOf(folder, name), []);
  }

  #listFiles(folder: string): void {
    for (const entry of this.#naming.disk.entriesOf(this.#naming.locationOf(folder))) {
      if (!entry.isDirectory()) this.otherNames.push(childOf(folder, entry.name));
    }
  }

  /** Follows links. `trail` holds the real folders on the way here, to notice a loop. */
  #listTree(folder: string, trail: readonly string[]): void {
    const location = this.#naming.locationOf(folder);
    const real = this.#naming.disk.statOf(location)?.isDirectory()
      ? this.#naming.disk.realLocation(location)
      : undefined;
    const parent = this.#naming.disk.realLocation(dirname(location));
    if (real === undefined || parent === undefined) return;
    if (dirname(real) !== parent || !location.endsWith(real.slice(parent.length))) {
      this.linkedFolders.push(folder);
    }
    const isLoop = isInside(real, parent) || trail.includes(real);
    if (isLoop || this.otherNames.length + this.linkedFolders.length > MAX_LINKED_NAMES) return;

    for (const entry of this.#naming.disk.entriesOf(location)) {
      if (entry.name === '.git' || entry.name === 'node_modules') continue;
      const path = `${folder}/${entry.name}`;
      if (!entry.isDirectory()) this.otherNames.push(path);
      if (!entry.isFile()) this.#listTree(path, [...trail, real]);
    }
  }
}
