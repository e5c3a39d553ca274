import type { Outcome, ReportData, Run, Source } from '../model/report.ts';

export const OUTCOMES_WORST_FIRST: readonly Outcome[] = ['failed', 'stopped', 'unknown', 'ok'];

/** The newest of the runs with the worst outcome. `runs` is newest first. */
export function leadingRun<T extends { outcome: Outcome }>(runs: readonly T[]): T | undefined {
  const worst = OUTCOMES_WORST_FIRST.find((outcome) => runs.some((run) => run.outcome === outcome));
  return runs.find((run) => run.outcome === worst);
}

/** The fields of a report that follow from its runs and sources. */
export function verdictOf(
  runs: readonly Run[],
  sources: readonly Source[],
): Pick<ReportData, 'outcome' | 'diagnosis' | 'complete'> {
  const leading = leadingRun(runs);
  return {
    outcome: leading?.outcome ?? 'unknown',
    ...(leading?.diagnosis && { diagnosis: { headline: leading.diagnosis.headline, runId: leading.id } }),
    complete: sources.every((source) => source.problems.length === 0),
  };
}
