import type { InputFile } from '../input/find-files.ts';
import { contextFrom } from '../instructions/context.ts';
import { diagnoseForSharing } from '../instructions/diagnostics/shareable.ts';
import { createQueries } from '../instructions/queries/index.ts';
import { joinRun } from '../instructions/join/index.ts';
import { Naming } from '../instructions/snapshot/disk.ts';
import { readProject, withholdPrivateText } from '../instructions/snapshot/index.ts';
import { dependenciesVisitedBy } from '../instructions/join/logged-paths.ts';
import type { DraftRun } from '../model/draft.ts';
import { InputError } from '../common/error.ts';
import { leadingRun } from '../report/outcome.ts';
import type { AgentName, Context, Instructions } from '../model/snapshot.ts';

export interface ProjectOptions extends Partial<Context> {
  /** The root of a project whose instruction files to add. */
  instructions?: string;
  /** Where its user-level files are. Without it a report reads none, so that it is stable and shareable. */
  home?: string | false;
  includeContent?: boolean;
}

export function loadProject(
  root: string,
  drafts: readonly DraftRun[],
  options: ProjectOptions,
): { instructions: Instructions; runs: DraftRun[]; files: InputFile[] } {
  const home = options.home || undefined;
  const visited = [
    options.workdir,
    options.target,
    ...drafts.flatMap((run) => dependenciesVisitedBy(run, root, options.workdir)),
  ];
  const project = readProject({ root, home, visited });
  if (project.snapshot.files.length === 0) {
    throw new InputError(
      `Found no instruction file in ${root}; name the folder that holds CLAUDE.md, AGENTS.md or the like.`,
    );
  }
  const runs = drafts.map((run) => joinRun(run, project.snapshot, { root, home, workdir: options.workdir }));
  const snapshot = options.includeContent ? project.snapshot : withholdPrivateText(project.snapshot);
  const context = openingContext(runs, options, () => createQueries(snapshot).agentsInUse());
  const naming = new Naming(root, home);
  return {
    instructions: {
      context,
      snapshot,
      // The page serves every agent, whichever it opens with.
      diagnostics: diagnoseForSharing(project.snapshot, snapshot, project.paths, {
        ...context,
        agent: undefined,
      }),
    },
    runs,
    files: [...snapshot.files, ...snapshot.settings].map(({ path }) => ({
      path,
      absolutePath: naming.locationOf(path),
    })),
  };
}

/** What was asked for, or else that of the leading session. */
export function openingContext(
  runs: readonly DraftRun[],
  options: Partial<Context>,
  agentsInUse: () => readonly AgentName[],
): Context {
  const session = leadingRun(runs.filter((run) => run.session))?.session;
  return contextFrom(
    { ...options, workdir: options.workdir ?? session?.workdir },
    options.agent ?? session?.agent ?? agentsInUse()[0] ?? 'claude',
  );
}
