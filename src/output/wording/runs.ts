import type { DraftRun } from '../../model/draft.ts';
import { describeEnding } from './endings.ts';
import { describeGrade } from './trials.ts';

/** A masked run, with all its worded steps, given the sentences that its facts give. Those that it has stay. */
export function wordedRun(run: DraftRun): DraftRun {
  const { ending, test, outcome } = run;
  const ended = ending && describeEnding(ending, run.steps);
  const verdict = run.diagnosis ?? failedGradeOf(run);
  if (!ended) return verdict === run.diagnosis ? withStepErrors(run) : { ...run, diagnosis: verdict };
  // A failed test has the diagnosis, and keeps of the trace's only where it points and what it advises.
  const { finding, message, ...pointers } = ended;
  return {
    ...run,
    ...(outcome !== 'ok' && { diagnosis: verdict ? { ...verdict, ...pointers, ...verdict } : ended }),
    ...(test?.trace && { test: { ...test, trace: { finding, ...(message && { message }), ...test.trace } } }),
  };
}

function failedGradeOf({ test, trial }: DraftRun): DraftRun['diagnosis'] {
  return trial && test?.status === 'failed' ? { finding: describeGrade(test, trial) } : undefined;
}

/** A call's errors are worded on its step, so a diagnosis that points there can have them only now. */
function withStepErrors(run: DraftRun): DraftRun {
  const { diagnosis, test } = run;
  const step = diagnosis && run.steps.find(({ id }) => id === diagnosis.stepId);
  if (!diagnosis || !step?.errors) return run;
  const { message } = step;
  return {
    ...run,
    ...(test?.status !== 'failed' && { diagnosis: { ...diagnosis, message: diagnosis.message ?? message } }),
    ...(test?.trace?.finding && { test: { ...test, trace: { message, ...test.trace } } }),
  };
}
