import type { DraftRun } from '../../model/draft.ts';
import type { Step } from '../../model/report.ts';
import type { LoadedFile, RunSession } from '../../model/session.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { mostSeriousFirst } from '../../report/codes.ts';
import { ruleFilesOf } from './bans/index.ts';
import { findBreaches } from './breaches.ts';
import { findDisagreements } from './disagreements.ts';
import { Forecast } from '../session/forecast.ts';
import { History, ROOT_AGENT } from '../session/history.ts';
import { observeLoads } from './loads.ts';
import { LoggedPaths } from './logged-paths.ts';
import { placeSession } from './workdir.ts';

/** Gives a coding agent's run its `session`, `instructions` and the findings on its rules. The snapshot must be raw. */
export function joinRun(
  run: DraftRun,
  snapshot: Snapshot,
  { root, home, workdir: given }: { root: string; home?: string; workdir?: string },
): DraftRun {
  const { log } = run;
  if (!log) return run;
  const placing = placeSession(log, run.steps, root, given);
  const { workdir } = placing;
  const forecast = new Forecast(snapshot, log.agent, workdir);
  const paths = new LoggedPaths(forecast.layout, log.cwd, workdir, home);
  const steps = run.steps.map((step) => withFilesFromWorkdir(step, paths));
  const session: RunSession = {
    agent: log.agent,
    ...placing,
    loads: observeLoads(log, forecast, paths),
    disagreements: [],
  };
  const history = new History({ ...run, steps, session }, snapshot);
  // Another project's rules say nothing of this run.
  const { breaches, hits } = findBreaches(history, placing.seemsElsewhere ? [] : ruleFilesOf(snapshot, root));
  return {
    ...run,
    steps,
    session: { ...session, disagreements: findDisagreements(history), ...(hits.length > 0 && { breaches }) },
    ...(history.recordsLoads && { instructions: loadedByRootAgent(history) }),
    ...(hits.length > 0 && { hits: [...(run.hits ?? []), ...hits].sort(mostSeriousFirst) }),
  };
}

function withFilesFromWorkdir(step: Step, paths: LoggedPaths): Step {
  const files = step.files?.map((file) => paths.fromWorkdir(file));
  return files?.some((file, index) => file !== step.files![index]) ? { ...step, files } : step;
}

function loadedByRootAgent(history: History): LoadedFile[] {
  const files = new Map<string, LoadedFile>();
  for (const { how, path, when } of history.of(ROOT_AGENT).arrivals) {
    if (how === 'observed' && path !== undefined && !files.has(path)) files.set(path, { path, when });
  }
  return [...files.values()];
}
