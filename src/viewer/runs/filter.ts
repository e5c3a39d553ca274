import type { Run } from '../../model/report.ts';
import { findingsOf, standingOf } from '../../report/standing.ts';
import type { Address } from '../address.ts';

export type RunFilter = Pick<Address, 'actor' | 'outcome'>;

export function passes(run: Run, { actor, outcome }: RunFilter): boolean {
  return (actor === undefined || run.actor === actor) && (outcome === undefined || isAmong(run, outcome));
}

/** A failed run can have a problem too. */
export function isAmong(run: Run, standing: string): boolean {
  return standing === 'problem' ? findingsOf(run, 'problem').length > 0 : standingOf(run) === standing;
}

export function filterRuns(runs: readonly Run[], filter: RunFilter): Run[] {
  return runs.filter((run) => passes(run, filter));
}

/** The values of a field among the runs, in the order met, each with its count. */
export function countBy(runs: readonly Run[], field: keyof RunFilter): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { [field]: value } of runs)
    if (value !== undefined) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
