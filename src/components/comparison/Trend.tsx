import type { JSX } from 'preact';
import { describeTrend, describeTrendOfRun, type RunTrend } from '../../output/wording/comparison.ts';
import type { Comparison } from '../../model/comparison.ts';
import type { Judged } from '../../report/shown-outcome.ts';
import type { Look } from '../../output/wording/report.ts';

const TREND_LOOKS: Record<Comparison['status'], Look> = {
  'new-failure': 'failed',
  'still-failing': 'flagged',
  fixed: 'ok',
  'still-ok': 'ok',
  unpaired: 'unknown',
};

export function lookOfTrend({ status, problem, flaky }: RunTrend): Look {
  if (flaky) return 'flagged';
  return problem ? 'problem' : TREND_LOOKS[status];
}

export function Trend({ of, run }: { of: Comparison | undefined; run?: Judged }): JSX.Element | null {
  return of ? (
    <span class={`tag is-${lookOfTrend(of)}`}>{run ? describeTrendOfRun(run, of) : describeTrend(of)}</span>
  ) : null;
}
