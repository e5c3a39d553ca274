// The rules of a project that can be held against a step: each forbids one command or path, with no condition.
import { join } from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import type { InstructionFile, Snapshot } from '../../../model/snapshot.ts';
import { AGENT_NAMES } from '../../agent-names.ts';
import { isForeign } from '../../diagnostics/project.ts';
import { isInProject, isMarkdown, scopeOf } from '../../paths.ts';
import { isMainKind, type Link, type ResolvedDocument } from '../../resolution.ts';
import { resolve } from '../../resolve.ts';
import { realDisk } from '../../snapshot/disk.ts';
import { commandBan, type CommandBan } from './commands.ts';
import { fileBan } from './files.ts';
import { prohibitionsIn, type Prohibition } from './sentences.ts';

/** A file whose text stands by itself, unlike a command's or a skill's, which is for one task. */
export interface RuleFile {
  file: InstructionFile;
  /** The folder that it speaks for; the root for one outside the project. */
  scope: string;
  isMain: boolean;
  bans: Ban[];
}

export interface Ban extends Prohibition {
  command?: CommandBan;
  forbidsFile?: ReturnType<typeof fileBan>;
}

const known = new WeakMap<Snapshot, RuleFile[]>();

/** The snapshot's text must be neither masked nor withheld. */
export function ruleFilesOf(snapshot: Snapshot, root: string): RuleFile[] {
  if (!known.has(snapshot)) known.set(snapshot, readRuleFiles(snapshot, root));
  return known.get(snapshot)!;
}

function readRuleFiles(snapshot: Snapshot, root: string): RuleFile[] {
  const resolutions = AGENT_NAMES.map((agent) => resolve(snapshot, { agent, workdir: '.' }));
  const entries = resolutions
    .flatMap(({ documents }) => documents)
    .filter(({ kind }) => isMainKind(kind) || kind === 'rule');
  const scopes = scopesOf(
    entries,
    resolutions.flatMap(({ links }) => links),
  );
  const mains = new Set(entries.filter(({ kind }) => isMainKind(kind)).map(({ path }) => path));
  const exists = (path: string): boolean => realDisk.statOf(join(root, path)) !== undefined;
  return snapshot.files.flatMap((file) => {
    const scope = scopes.get(file.path);
    if (scope === undefined || !isMarkdown(file.path) || isForeign(file.path)) return [];
    const bans = prohibitionsIn(file)
      .map((each) => ({
        ...each,
        command: commandBan(each, file),
        forbidsFile: fileBan(each, scope, exists),
      }))
      .filter(({ command, forbidsFile }) => command ?? forbidsFile);
    return { file, scope, isMain: mains.has(file.path), bans };
  });
}

/** An imported file speaks for the folder of the highest file that leads to it. */
function scopesOf(entries: readonly ResolvedDocument[], links: readonly Link[]): Map<string, string> {
  const imports = groupBy(
    links.filter(({ relation }) => relation === 'includes'),
    ({ from }) => ('path' in from ? from.path : ''),
  );
  const starts = entries.map(({ path, foundAs = path }) => ({
    path,
    scope: isInProject(foundAs) ? scopeOf(foundAs) : '.',
  }));
  const scopes = new Map<string, string>();
  for (const { path, scope } of starts.sort((a, b) => a.scope.length - b.scope.length)) {
    const reached = [path];
    for (const each of reached) {
      if (scopes.has(each)) continue;
      scopes.set(each, scope);
      for (const { to } of imports.get(each) ?? []) reached.push(to);
    }
  }
  return scopes;
}
