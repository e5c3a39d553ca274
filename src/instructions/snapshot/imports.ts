// Looks up each `@path` the way each agent would, and adds the files that they lead to.
import { dirname, isAbsolute, resolve } from 'node:path';
import { InputError } from '../../common/error.ts';
import type { AgentName, Import } from '../../model/snapshot.ts';
import { formatCount } from '../../common/units.ts';
import { folderOf, isMarkdown, normalise } from '../paths.ts';
import { isHomePath } from './disk.ts';
import { MAX_ATTACHMENT_FOLDERS, MAX_IMPORTS } from '../limits.ts';
import { markdownImports } from './markdown-imports.ts';
import type { Store, Stored } from './store.ts';
import type { Listing } from './walk.ts';
import { attachedFiles, copilotImports, geminiImports, type WrittenImport } from './written-imports.ts';

export interface Importer {
  agent: AgentName;
  name: string;
  stored: Stored;
}

type Lookup = Pick<Import, 'outcome' | 'target' | 'foundAs' | 'meant'>;

/** Through a linked folder, one file has endless names. No agent follows imports further than this. */
const MAX_HOPS_BY_SYMLINK = 6;

const SCANNERS: Partial<Record<AgentName, typeof geminiImports>> = {
  gemini: geminiImports,
  copilot: copilotImports,
};

export function addImports(store: Store, entries: readonly Importer[]): void {
  const queue = entries.map((entry) => ({ ...entry, hops: 0 }));
  const scanned = new Set<string>();
  for (const { agent, name, stored, hops } of queue) {
    // Gemini looks from a link (G9), Copilot from one that it finds by itself (P5), the others from the real file.
    const via =
      (agent === 'gemini' || (agent === 'copilot' && hops === 0)) && name !== stored.file.path
        ? name
        : undefined;
    const key = `${agent} ${via ?? stored.file.path}`;
    if (via && agent === 'copilot') queue.push({ agent, name, stored, hops: 1 });
    if (scanned.has(key) || (via && hops > MAX_HOPS_BY_SYMLINK)) continue;
    scanned.add(key);

    if (agent === 'claude') store.readAsMarkdown(stored);
    const folder = dirname(via ? store.naming.locationOf(via) : stored.location);
    const bases = agent === 'cursor' ? [folder, store.naming.root] : [folder];
    const written = SCANNERS[agent]?.(stored) ?? markdownImports(stored, agent);
    for (const found of withinLimit(stored, written)) {
      const lookup = interpret(store, bases, found);
      // In source code, nearly every `@` is a decorator.
      if (!lookup || ((!stored.isMarkdown || found.isIncidental) && lookup.outcome !== 'found')) continue;
      record(stored, { agent, line: found.line, written: found.written, ...lookup, ...(via && { via }) });
      if (lookup.target === undefined || agent === 'cursor') continue;
      const { target, foundAs = target } = lookup;
      queue.push({ agent, name: foundAs, stored: store.get(target)!, hops: hops + 1 });
    }
  }
}

/** C19: a command's `@file` is looked up from the working folder, so it can mean a file in any of them. */
export function addAttachments(store: Store, command: Stored, listing: Listing): void {
  for (const { line, written, isIncidental } of withinLimit(command, attachedFiles(command))) {
    const attachment = { agent: 'claude', line, written, isAttachment: true } as const;
    if (isHomePath(written) || isAbsolute(written)) {
      const lookup = lookUp(store, [store.naming.root], written);
      if (!isIncidental || lookup.outcome === 'found') record(command, { ...attachment, ...lookup });
      continue;
    }
    const lookups = workdirsFor(normalise(written), listing).map((workdir) => ({
      workdir,
      ...lookUp(store, [store.naming.locationOf(workdir)], written),
    }));
    const found = lookups.filter(({ outcome }) => outcome === 'found');
    for (const lookup of found.length > 0 || isIncidental ? found : lookups.slice(0, 1))
      record(command, { ...attachment, ...lookup });
  }
}

function withinLimit(stored: Stored, imports: WrittenImport[]): WrittenImport[] {
  if (imports.length <= MAX_IMPORTS) return imports;
  throw new InputError(
    `Cannot read ${stored.file.path}: it has more than the limit of ${formatCount(MAX_IMPORTS)} imports; remove some, or put them in a code block.`,
  );
}

function workdirsFor(path: string, { paths, folders }: Listing): string[] {
  const suffix = `/${path}`;
  const candidates = path.startsWith('../')
    ? folders.filter((folder) => !/(?:^|\/)\./.test(folder) && folderOf(folder) === '.')
    : paths.filter((other) => other.endsWith(suffix)).map((other) => other.slice(0, -suffix.length));
  return ['.', ...candidates.slice(0, MAX_ATTACHMENT_FOLDERS)];
}

function record({ file }: Stored, found: Import): void {
  (file.imports ??= []).push(found);
}

/** Undefined for what is no import and was not meant as one. */
function interpret(store: Store, bases: readonly string[], found: WrittenImport): Lookup | undefined {
  const asWritten = found.isRecognised ? lookUp(store, bases, found.written) : undefined;
  if (asWritten && asWritten.outcome !== 'missing') return asWritten;

  const bare = found.written.replace(/#.*/, '').replace(/[.,;:!?)\]*_"']{1,8}$/, '');
  const location = locate(store, bases, bare);
  if (location === undefined || !store.naming.disk.statOf(location)?.isFile()) return asWritten;
  const meant = store.naming.pathOf(location);
  // No agent loads it, so it is read only if it could hold instructions.
  return { outcome: 'misspelt', meant: (isMarkdown(meant) && store.add(meant)?.file.path) || meant };
}

function lookUp(store: Store, bases: readonly string[], written: string): Lookup {
  if (isHomePath(written) && store.naming.home === undefined) return { outcome: 'not read' };
  const location = locate(store, bases, written);
  if (location === undefined) return { outcome: 'missing' };
  if (!store.naming.disk.statOf(location)?.isFile()) return { outcome: 'not a file' };
  const name = store.naming.pathOf(location);
  const target = store.add(name)?.file.path;
  if (target === undefined) return { outcome: 'not read' };
  return { outcome: 'found', target, ...(name !== target && { foundAs: name }) };
}

function locate({ naming }: Store, bases: readonly string[], written: string): string | undefined {
  const locations = isHomePath(written)
    ? [naming.locationOf(written)]
    : bases.map((base) => resolve(base, written));
  return locations.find((location) => naming.disk.statOf(location));
}
