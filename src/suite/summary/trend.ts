/** Attempts on one night. Errors and ungraded runs are in neither count. */
export interface Score {
  passed: number;
  failed: number;
}

export type TaskTrend =
  | { is: 'new-failure' | 'fixed' | 'flaky' }
  /** `since` is the index of the first night in the failing stretch. */
  | { is: 'still-failing'; since: number };

const FLAKY = { withinNights: 10, changes: 3 };
/** So many nights alike end a flaky spell. */
const SETTLED_NIGHTS = 4;

export function isDecided({ passed, failed }: Score): boolean {
  return passed + failed > 0;
}

export function rateOf({ passed, failed }: Score): number {
  return passed / (passed + failed);
}

/** `scores` ends with tonight. Nights on which the task did not run are passed over. */
export function trendOf(scores: readonly Score[]): TaskTrend | undefined {
  if (!isDecided(scores.at(-1)!)) return undefined;
  const nights = scores.flatMap((score, night) => (isDecided(score) ? { night, rate: rateOf(score) } : []));
  const { rate } = nights.at(-1)!;
  if (isMixed(rate)) return { is: 'flaky' };

  const alike = nights.slice(nights.findLastIndex((each) => each.rate !== rate) + 1);
  const recent = nights.slice(-FLAKY.withinNights).map((each) => each.rate);
  if (alike.length < SETTLED_NIGHTS && changesIn(recent) >= FLAKY.changes) return { is: 'flaky' };
  const before = nights.at(-2)?.rate;
  if (before === undefined) return undefined;
  if (rate === 1) return before === 0 ? { is: 'fixed' } : undefined;
  return before > 0 ? { is: 'new-failure' } : { is: 'still-failing', since: alike[0]!.night };
}

function isMixed(rate: number): boolean {
  return rate > 0 && rate < 1;
}

/** A night with both outcomes is one change, and so is each flip between nights. */
function changesIn(rates: readonly number[]): number {
  return rates.filter((rate, index) => isMixed(rate) || rates[index - 1] === 1 - rate).length;
}
