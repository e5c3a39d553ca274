import type { Run } from '../../model/report.ts';
import type { Address } from '../address.ts';

export type RunFilter = Pick<Address, 'actor' | 'outcome'>;

export function passes(run: Run, { actor, outcome }: RunFilter): boolean {
  return (actor === undefined || run.actor === actor) && (outcome === undefined || run.outcome === outcome);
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
