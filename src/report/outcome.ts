import type { Outcome, ReportData, Run, Source } from '../model/report.ts';
import { findingsOf, worstFirst, type Judged } from './shown-outcome.ts';

const OUTCOMES_WORST_FIRST: readonly Outcome[] = ['failed', 'stopped', 'unknown', 'ok'];

/** The newest of the runs that stand worst. `runs` is newest first. */
export function leadingRun<T extends Judged>(runs: readonly T[]): T | undefined {
  return worstFirst(runs)[0];
}

/** The fields of a report that follow from its runs and sources. */
export function verdictOf(
  runs: readonly Run[],
  sources: readonly Source[],
  hasPassedTests: boolean,
): Pick<ReportData, 'outcome' | 'diagnosis' | 'complete'> {
  const outcome = OUTCOMES_WORST_FIRST.find((each) => runs.some((run) => run.outcome === each));
  const worst = runs.find((run) => run.outcome === outcome);
  const diagnosis = worst?.diagnosis
    ? { headline: worst.diagnosis.headline, runId: worst.id }
    : firstProblemIn(runs);
  const complete = sources.every((source) => source.problems.length === 0);
  return {
    outcome: outcome ?? (hasPassedTests && complete ? 'ok' : 'unknown'),
    ...(diagnosis && { diagnosis }),
    complete,
  };
}

function firstProblemIn(runs: readonly Run[]): ReportData['diagnosis'] {
  const run = leadingRun(runs);
  const problem = run && findingsOf(run, 'problem')[0];
  return problem && { headline: problem.finding, runId: run.id };
}
