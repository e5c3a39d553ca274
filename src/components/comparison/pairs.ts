import { TRENDS } from '../../output/wording/comparison.ts';
import type { Baseline, Comparison } from '../../model/comparison.ts';
import type { Run } from '../../model/report.ts';

export type Pair = Run & { comparison: Comparison };

/** The runs that have a counterpart, new failures first. */
export function pairsOf(runs: readonly Run[]): Pair[] {
  return TRENDS.filter((trend) => trend !== 'unpaired').flatMap((trend) =>
    runs.filter((run): run is Pair => run.comparison?.status === trend),
  );
}

export function differs({ comparison }: Pair): boolean {
  return comparison.divergence !== undefined;
}

/** Tests that failed in the baseline and now pass with no trace, so that no run stands for them. */
export function untracedFixes(baseline: Baseline | undefined): Pick<Run, 'id' | 'title' | 'outcome'>[] {
  return (baseline?.fixed ?? []).map(({ key, title }) => ({ id: key, title, outcome: 'ok' }));
}
