// What the rules predict for one agent in one folder, at its start and for each file that it reads.
import { oncePerKey } from '../../common/collections.ts';
import type { AgentName, InstructionFile, Snapshot } from '../../model/snapshot.ts';
import { claudeMatcher, claudeScope } from '../agents/globs.ts';
import { Layout } from '../agents/layout.ts';
import { folderOf, isInProject, join, scopeOf } from '../paths.ts';
import type { Resolution } from '../resolution.ts';
import { resolve } from '../resolve.ts';

export class Forecast {
  readonly layout: Layout;
  readonly atStart: Resolution;
  /** The paths of the files that are sent once this one is read. */
  readonly broughtInBy: (target: string) => string[];

  constructor(
    snapshot: Snapshot,
    agent: AgentName,
    readonly workdir: string,
  ) {
    this.layout = Layout.of(snapshot);
    this.atStart = resolve(snapshot, { agent, workdir });
    const resolveTarget = (target: string): string[] =>
      resolve(snapshot, { agent, workdir, target })
        .documents.filter(({ active, state }) => active && state === 'on demand')
        .map(({ path }) => path);
    this.broughtInBy = oncePerKey(oncePerKey(resolveTarget, likenessOfTargets(snapshot, workdir)));
  }

  /** The files that speak for this one, beyond those sent at start. Codex never loads them: it would have to start there. */
  covering(target: string): string[] {
    const { agent } = this.atStart.context;
    if (agent !== 'codex') return this.broughtInBy(target);
    const sentAtStart = new Set(sentIn(this.atStart));
    const there = resolve(this.layout.snapshot, { agent, workdir: folderOf(target) });
    return sentIn(there).filter((path) => !sentAtStart.has(path));
  }

  fileAt(path: string): InstructionFile | undefined {
    return this.layout.find(path)?.file;
  }

  /** A step's file as a path from the root. Undefined outside the project. */
  targetOf(file: string): string | undefined {
    if (/^(?:[/~[]|[a-z]:)/i.test(file)) return undefined;
    const path = join(this.workdir, file);
    return isInProject(path) ? path : undefined;
  }
}

function sentIn({ documents }: Resolution): string[] {
  return documents.filter(({ active }) => active).map(({ path }) => path);
}

/** A long session reads thousands of files. Those below the same instruction files that match the same globs fare alike. */
function likenessOfTargets({ files, symlinks }: Snapshot, workdir: string): (target: string) => string {
  const served = new Set([workdir, ...[...files, ...symlinks].map(({ path }) => scopeOf(path))]);
  const matchers = files.flatMap((file) => {
    const scope = claudeScope(file);
    return scope ? [claudeMatcher(scope)] : [];
  });
  return (target) => {
    const names = target.split('/');
    return names
      .flatMap((_, depth) => {
        const folder = names.slice(0, depth).join('/');
        if (depth > 0 && !served.has(folder)) return [];
        const below = names.slice(depth).join('/');
        return [folder, matchers.map((matches) => Number(matches(below))).join('')];
      })
      .join('\0');
  };
}
