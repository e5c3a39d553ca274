import type { DraftRun } from '../../model/draft.ts';
import { describeEnding } from './endings.ts';

/** A masked run, with all its worded steps, given the sentences that its facts give. Those that it has stay. */
export function wordedRun(run: DraftRun): DraftRun {
  return run.ending && !run.diagnosis ? { ...run, diagnosis: describeEnding(run.ending, run.steps) } : run;
}
