import type { DraftRun } from '../../model/draft.ts';
import type { Step } from '../../model/report.ts';
import type { LoadedFile, RunSession } from '../../model/session.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import { findDisagreements } from './disagreements.ts';
import { Forecast } from '../session/forecast.ts';
import { History, ROOT_AGENT } from '../session/history.ts';
import { observeLoads } from './loads.ts';
import { LoggedPaths, workdirOf } from './logged-paths.ts';

/** Gives a coding agent's run its `session` and `instructions`. The snapshot's text must be neither masked nor withheld. */
export function joinRun(
  run: DraftRun,
  snapshot: Snapshot,
  { root, home }: { root: string; home?: string },
): DraftRun {
  const { log } = run;
  if (!log) return run;
  const workdir = workdirOf(log.cwd, root);
  const forecast = new Forecast(snapshot, log.agent, workdir);
  const paths = new LoggedPaths(forecast.layout, log.cwd, workdir, home);
  const steps = run.steps.map((step) => withFilesFromWorkdir(step, paths));
  const session: RunSession = {
    agent: log.agent,
    workdir,
    loads: observeLoads(log, forecast, paths),
    disagreements: [],
  };
  if (session.loads.length === 0) return { ...run, steps, session };

  const history = new History({ ...run, steps, session }, snapshot);
  return {
    ...run,
    steps,
    session: { ...session, disagreements: findDisagreements(history) },
    instructions: loadedByRootAgent(history),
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
