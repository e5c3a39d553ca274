import type { Comparison, Trend } from '../../model/comparison.ts';
import type { Run } from '../../model/report.ts';

export type Pair = Run & { comparison: Comparison };

const TRENDS_WORST_FIRST: readonly Trend[] = ['new-failure', 'still-failing', 'fixed', 'still-ok'];

/** The runs that have a counterpart, new failures first. */
export function pairsOf(runs: readonly Run[]): Pair[] {
  return TRENDS_WORST_FIRST.flatMap((trend) =>
    runs.filter((run): run is Pair => run.comparison?.status === trend),
  );
}

export function differs({ comparison }: Pair): boolean {
  return comparison.divergence !== undefined;
}
