import type { DraftRun } from '../../model/draft.ts';
import { describeEnding } from './endings.ts';

/** A masked run, with all its worded steps, given the sentences that its facts give. Those that it has stay. */
export function wordedRun(run: DraftRun): DraftRun {
  const { ending, diagnosis, test } = run;
  if (!ending) return withStepErrors(run);
  const words = describeEnding(ending, run.steps);
  // A failed test has the diagnosis, and keeps of the trace's only where it points and what it advises.
  const { finding, message, ...pointers } = words;
  return {
    ...run,
    diagnosis: diagnosis ? { ...pointers, ...diagnosis } : words,
    ...(test?.trace && { test: { ...test, trace: { finding, ...test.trace } } }),
  };
}

/** A call's errors are worded on its step, so a diagnosis that points there can have them only now. */
function withStepErrors(run: DraftRun): DraftRun {
  const { diagnosis, test } = run;
  if (!diagnosis || diagnosis.message !== undefined || test?.status === 'failed') return run;
  const step = run.steps.find(({ id }) => id === diagnosis.stepId);
  return step?.errors ? { ...run, diagnosis: { ...diagnosis, message: step.message } } : run;
}
