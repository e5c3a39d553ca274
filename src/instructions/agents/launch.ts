import type { Context } from '../../model/snapshot.ts';
import { describeFolder, folderOf, isBelow, isInProject, normalise } from '../paths.ts';
import type { Found, Layout } from './layout.ts';
import type { Candidate, Ledger } from './ledger.ts';
import { never, type Ruling } from './rulings.ts';

/** One agent started in one folder: what an adapter reads, and the ledger that it writes to. */
export class Launch {
  readonly layout: Layout;
  readonly ledger: Ledger;
  readonly workdir: string;
  readonly target: string | undefined;
  readonly command: string | undefined;
  /** From just below the working folder down to the target's. Undefined unless the target lies below it. */
  readonly foldersToTarget: string[] | undefined;

  constructor(layout: Layout, context: Context, ledger: Ledger) {
    this.layout = layout;
    this.ledger = ledger;
    this.workdir = normalise(context.workdir);
    this.target = context.target ? normalise(context.target) : undefined;
    this.command = context.command?.replace(/^[/$]/, '') || undefined;

    const folders = this.target === undefined ? [] : layout.foldersDownTo(folderOf(this.target));
    const index = folders.indexOf(this.workdir);
    this.foldersToTarget = index < 0 ? undefined : folders.slice(index + 1);
  }

  isBelowWorkdir(folder: string): boolean {
    return folder !== '.' && isBelow(folder, this.workdir);
  }

  /** For a file that the agent would find if it started elsewhere. */
  outOfReach(rule: string, folder: string): Ruling {
    const reason = `It belongs to ${describeFolder(folder)}, which the agent does not search when it starts in ${describeFolder(this.workdir)}.`;
    const ruling = never(
      rule,
      reason,
      isInProject(folder) ? `Start in ${describeFolder(folder)}.` : undefined,
    );
    return { ...ruling, cause: { fact: 'workdir', condition: `started in ${describeFolder(folder)}` } };
  }

  /** As `outOfReach`, for an agent that looks no higher than the nearest folder with one of `markers`. */
  beyondRoot(rule: string, folder: string, agent: string, markers: readonly string[]): Ruling {
    const { layout, workdir } = this;
    const ruling = this.outOfReach(rule, folder);
    if (!isInProject(folder) || !layout.isWithin(workdir, folder)) return ruling;
    const root = layout.rootOf(workdir, markers);
    if (root) {
      const reason = `${agent} takes ${describeFolder(root)} for the root, and looks no higher.`;
      return { ...ruling, verdict: { ...ruling.verdict, reason } };
    }
    const searched = layout.snapshot.includesHome ? 'No folder above' : 'No folder up to the project root';
    const reason = `${searched} holds ${markers.join(' or ') || 'a root marker'}, so ${agent} looks in the working folder alone.`;
    const fix = markers.includes('.git')
      ? `Start in ${describeFolder(folder)}, or run \`git init\` in the project root, as \`instructions check\` assumes.`
      : ruling.verdict.fix;
    return { ...ruling, verdict: { ...ruling.verdict, reason, fix } };
  }
}

/** A CLAUDE.md, AGENTS.md or the like, which speaks for `folder`. */
export function mainFile({ name, file }: Found, folder: string): Candidate {
  if (folder === '~') return { name, file, kind: 'root', discovery: 'user-level file' };
  const kind = folder === '.' || !isInProject(folder) ? 'root' : 'subdirectory';
  return { name, file, kind, discovery: `by its name, in ${describeFolder(folder)}` };
}
