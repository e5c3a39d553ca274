import type { DraftRun } from '../../model/draft.ts';
import { describeEnding } from './endings.ts';

/** A masked run, with all its worded steps, given the sentences that its facts give. Those that it has stay. */
export function wordedRun(run: DraftRun): DraftRun {
  const { ending, diagnosis, test } = run;
  if (!ending) return run;
  const words = describeEnding(ending, run.steps);
  // A failed test has the diagnosis, and keeps of the trace's only where it points and what it advises.
  const { finding, message, ...pointers } = words;
  return {
    ...run,
    diagnosis: diagnosis ? { ...pointers, ...diagnosis } : words,
    ...(test?.trace && { test: { ...test, trace: { finding, ...test.trace } } }),
  };
}
