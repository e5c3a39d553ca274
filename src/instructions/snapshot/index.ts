// The only part of the instruction debugger that reads the disk.
import { groupBy, unique } from '../../common/collections.ts';
import type { Settings, Snapshot } from '../../model/snapshot.ts';
import { AGENT_NAMES } from '../agent-names.ts';
import { baseName, folderOf, isInProject, isMarkdown } from '../paths.ts';
import { type Disk, Naming } from './disk.ts';
import { describeCommand } from './gemini-command.ts';
import { gitIgnoreMatcher } from './git-ignored.ts';
import { addAttachments, addImports, type Importer } from './imports.ts';
import { MAX_OTHER_FILES } from '../limits.ts';
import { isPageName, nearMissOf } from './near-misses.ts';
import { isPersonalName, type Role, rolesOf, settingsAgentOf } from './places.ts';
import { markPrivateFiles } from './privacy.ts';
import { addReferences } from './references.ts';
import { readSettings, withExcludesMatched } from './settings.ts';
import { Store, type Stored } from './store.ts';
import {
  describeFoldersAbove,
  findRootMarkers,
  hideLocationsInGlobs,
  hideRootInGlobs,
} from './surroundings.ts';
import { Listing } from './walk.ts';

export { withholdPrivateText } from './withhold.ts';

export interface ProjectOptions {
  root: string;
  /** With it, user-level files and the folders above the root are read too. */
  home?: string;
  /** Adds the Markdown that nothing leads to, so that a search finds a misplaced rule. */
  withOtherMarkdown?: boolean;
  /** Follows no link or mention. They load nothing, and often lead to most of the text. */
  withoutReferences?: boolean;
  /** The working folders and targets that will be asked about. Of node_modules, only the way to these is read. */
  visited?: readonly (string | undefined)[];
  /** By default, the machine's files. */
  disk?: Disk;
  /** For `CODEX_HOME` and the like. By default this process's, if `home` is the user's own. */
  env?: NodeJS.ProcessEnv;
}

export interface Project {
  snapshot: Snapshot;
  /** Every file of the project outside .git and node_modules, sorted. */
  paths: string[];
}

interface Entry {
  name: string;
  stored: Stored;
  roles: Role[];
}

export function readProject({
  root,
  home,
  withOtherMarkdown,
  withoutReferences,
  visited = [],
  disk,
  env,
}: ProjectOptions): Project {
  const naming = new Naming(root, home, disk, env);
  const listing = new Listing(
    naming,
    visited.filter((path) => path !== undefined),
  );
  const store = new Store(naming);
  const { movedFolders } = naming;
  const names = [...new Set([...listing.paths, ...listing.otherNames])];
  const settings = names.toSorted().flatMap((name) => {
    const agent = settingsAgentOf(name, movedFolders);
    return (agent && readSettings(name, agent, naming)) ?? [];
  });

  for (const name of listing.linkedFolders) store.addLinkedFolder(name);
  const entries = addEntries(store, names, settings);
  describeEntries(store, entries, listing);
  if (!withoutReferences) addReferences(store);
  markPrivateFiles(
    store.files,
    entries.map(({ name, stored }) => ({ name, file: stored.file })),
    gitIgnoreMatcher(naming),
  );
  if (withOtherMarkdown) addOtherMarkdown(store, listing.paths);

  const { files, symlinks, filesLeftOut } = store;
  const held = [...files, ...symlinks].map(({ path }) => path);
  const rootMarkers = findRootMarkers(listing, settings, naming);
  const snapshot: Snapshot = {
    includesHome: home !== undefined,
    files,
    symlinks,
    settings: settings.map((one) => withExcludesMatched(one, held, naming)),
    rootMarkers,
    foldersAbove: describeFoldersAbove(listing, [...held, ...rootMarkers], naming),
    ...(movedFolders.length > 0 && { movedFolders }),
    ...(filesLeftOut > 0 && { filesLeftOut }),
  };
  return { snapshot, paths: listing.paths.toSorted() };
}

/** The files that an agent looks for, and the near misses. */
function addEntries(store: Store, names: readonly string[], settings: readonly Settings[]): Entry[] {
  const foldersWithPages = new Set(names.filter((name) => isPageName(baseName(name))).map(folderOf));
  const entries: Entry[] = [];
  const others: string[] = [];
  for (const name of names) {
    const roles = rolesOf(name, settings, store.naming.movedFolders);
    const stored = roles && store.add(name);
    if (stored) entries.push({ name, stored, roles });
    else if (!roles && (isInProject(name) || name.startsWith('~/.'))) others.push(name);
  }

  const loadable = new Set(entries.map(({ stored }) => stored));
  for (const name of others) {
    const nearMiss = nearMissOf(name, (folder) => foldersWithPages.has(folder));
    const stored = nearMiss && store.add(name);
    if (!stored || loadable.has(stored)) continue;
    stored.file.nearMiss ??= nearMiss;
    entries.push({ name, stored, roles: [] });
  }
  return entries;
}

function describeEntries(store: Store, entries: readonly Entry[], listing: Listing): void {
  const importers: Importer[] = [];
  const commands = new Set<Stored>();
  for (const { name, stored, roles } of entries) {
    if (roles.includes('budget')) stored.file.lineBytes ??= stored.lineBytes();
    if (roles.includes('prompt')) describeCommand(stored);
    if (roles.includes('attachments')) commands.add(stored);
    for (const agent of AGENT_NAMES) {
      if (roles.includes(`${agent} imports`)) importers.push({ agent, name, stored });
    }
    hideRootInGlobs(name, stored.file, listing, store.naming);
    hideLocationsInGlobs(stored.file, listing, store.naming);
  }
  markCopies(
    entries.filter(({ roles }) => roles.includes('copilot imports') || roles.includes('gemini imports')),
  );
  addImports(store, importers);
  for (const command of commands) addAttachments(store, command, listing);
}

function markCopies(entries: readonly Entry[]): void {
  const files = unique(entries.map(({ stored }) => stored.file)).filter(({ text }) => text);
  for (const [first, ...rest] of groupBy(files, ({ bytes, text }) => `${bytes} ${text}`).values())
    for (const file of rest) file.copyOf = first.path;
}

function addOtherMarkdown(store: Store, paths: readonly string[]): void {
  const known = new Set(store.files);
  const others = paths.filter((path) => isMarkdown(path) && !store.get(path));
  for (const path of others.slice(0, MAX_OTHER_FILES)) {
    const file = store.add(path)?.file;
    if (!file || known.has(file)) continue;
    if (isPersonalName(path) || isPersonalName(file.path)) file.privacy = 'personal';
    else if (!isInProject(file.path)) file.privacy = 'outside the root';
    else if (!isMarkdown(file.path)) file.privacy = 'not Markdown';
  }
}
