import type { Run } from '../../model/report.ts';
import { findingsOf, shownOutcomeOf } from '../../report/shown-outcome.ts';
import type { Address } from '../address.ts';

export type RunFilter = Pick<Address, 'actor' | 'outcome'>;

export function passes(run: Run, { actor, outcome }: RunFilter): boolean {
  return (actor === undefined || run.actor === actor) && (outcome === undefined || isAmong(run, outcome));
}

/** A failed run can have a problem too. */
export function isAmong(run: Run, shownAs: string): boolean {
  return shownAs === 'problem' ? findingsOf(run, 'problem').length > 0 : shownOutcomeOf(run) === shownAs;
}

export function filterRuns(runs: readonly Run[], filter: RunFilter): Run[] {
  return runs.filter((run) => passes(run, filter));
}
