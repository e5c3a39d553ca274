/* What a run is shown as: its outcome, unless that would hide a problem or pass for a grade. */
import type { Level } from '../model/finding.ts';
import type { Observation, Outcome, Run } from '../model/report.ts';

/** `error`, `scored` and `ungraded` are attempts at an eval's task that the harness neither passed nor failed. */
export type ShownOutcome = Outcome | 'error' | 'problem' | 'scored' | 'ungraded';

export type Judged = Pick<Run, 'outcome' | 'observations' | 'test' | 'trial'>;

export const SHOWN_WORST_FIRST: readonly ShownOutcome[] = [
  'failed',
  'error',
  'problem',
  'stopped',
  'unknown',
  'ungraded',
  'scored',
  'ok',
];

const ENDING_CODES = new Set(['limit', 'provider-error', 'stopped-mid-task', 'gave-up']);

export function shownOutcomeOf(run: Judged): ShownOutcome {
  const { outcome, trial, test } = run;
  const isUngraded = trial !== undefined && test === undefined;
  if (outcome === 'failed') return isUngraded ? 'error' : 'failed';
  if (findingsOf(run, 'problem').length > 0) return 'problem';
  if (!isUngraded || outcome === 'stopped') return outcome;
  return trial.scores ? 'scored' : 'ungraded';
}

export function isProblem({ level }: Observation): boolean {
  return level === 'problem';
}

export function hasProblem({ observations = [] }: Judged): boolean {
  return observations.some(isProblem);
}

export function needsAttention(run: Judged): boolean {
  return run.outcome !== 'ok' || hasProblem(run);
}

export function isAboutEnding({ code }: Observation): boolean {
  return ENDING_CODES.has(code);
}

/** Without those that only repeat the diagnosis of a run that broke or stopped. */
export function findingsOf({ observations = [], outcome, test }: Judged, level: Level): Observation[] {
  const isEndingTold = test?.status !== 'failed' && (outcome === 'failed' || outcome === 'stopped');
  return observations.filter(
    (each) => (each.level ?? 'note') === level && !(isEndingTold && isAboutEnding(each)),
  );
}

/** How the trace of a test ended, if not well: a sentence, with the error. */
export function endingOfTrace({ test }: Judged): string | undefined {
  const { finding, message } = test?.trace ?? {};
  return finding && (message === undefined ? `${finding}.` : `${finding}: ${message}`);
}

/** The step to look at first. */
export function focusOf(run: Run): string | undefined {
  return findingsOf(run, 'problem')[0]?.stepId ?? run.diagnosis?.stepId;
}

/** Of those shown alike, those with a problem come first. Otherwise the order stays. */
export function worstFirst<T extends Judged>(runs: readonly T[]): T[] {
  const rankOf = (run: T): number =>
    2 * SHOWN_WORST_FIRST.indexOf(shownOutcomeOf(run)) - Math.sign(findingsOf(run, 'problem').length);
  return runs
    .map((run) => ({ run, rank: rankOf(run) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ run }) => run);
}
