import type { ReportData, Run, Step } from '../../model/report.ts';
import type { Address } from '../address.ts';
import type { ReportStore } from '../report-store.ts';
import { runsUnderWay } from './under-way.ts';

const LONGEST_QUIET_MS = 60_000;

/** The step of a run that began last. A graph is shown at its last transition. */
export function addressOfNewest(run: Run | undefined): Address {
  if (!run) return {};
  const at = run.transitions.length > 0 ? String(run.transitions.length) : undefined;
  return { run: run.id, step: newestStep(run)?.id ?? '', at };
}

/** The run in which something happened last. */
export function latestOf(runs: readonly Run[]): Run | undefined {
  const times = runs.map((run) => newestStep(run)?.start ?? -Infinity);
  return runs[times.indexOf(times.reduce((a, b) => Math.max(a, b), -Infinity))];
}

/** Before any change is seen. A run without an end that others have outlived was more likely killed. */
export function seemsToGrow(report: ReportData): Run | undefined {
  const run = latestOf(report.runs);
  return run && runsUnderWay(report).has(run) ? run : undefined;
}

/** Of runs that grow at once, the one that is followed keeps its place until it ends or falls quiet. */
export function nextToFollow(before: ReportStore, after: ReportStore, followedId?: string): Run | undefined {
  const grown = grownSince(before, after);
  const [latest, followed] = [latestOf(grown), after.runById(followedId)];
  if (!latest || !followed || !runsUnderWay(after.report).has(followed)) return latest;
  const quiet = (newestStep(latest)?.start ?? Infinity) - (newestStep(followed)?.start ?? 0);
  return grown.includes(followed) || Math.abs(quiet) < LONGEST_QUIET_MS ? followed : latest;
}

function grownSince(before: ReportStore, after: ReportStore): Run[] {
  const sizeOf = (run?: Run): string | undefined =>
    run && [run.steps.length, run.transitions.length, run.duration].join();
  return after.report.runs.filter((run) => sizeOf(run) !== sizeOf(before.runById(run.id)));
}

/** Steps are in tree order, so a subagent's latest need not be the last. */
function newestStep({ steps }: Run): Step | undefined {
  let newest = steps[0];
  for (const step of steps) if ((step.start ?? Infinity) >= (newest!.start ?? -Infinity)) newest = step;
  return newest;
}
