/* How the nights pass from one report to the next. */
import { groupBy } from '../../common/collections.ts';
import type { History, PastResults } from '../../model/suite.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import { compareText } from '../../report/order.ts';
import { attemptsOf } from './attempts.ts';
import { gridOf, placeOf, type Gridded } from './grid.ts';

/** With the report's own, thirty. */
const EARLIER_NIGHTS = 29;

/** The nights before `tonight`: the baseline's own and those that it remembers. */
export function historyAfter(baseline: Gridded, tonight: Gridded): History | undefined {
  if (isSameNight(baseline, tonight)) return baseline.history;
  const { columns, nights } = gridOf(baseline);
  const cells = columns.flatMap((column) => column.cells);
  const continued = new Set(cells.map(({ past }) => past));
  const results = [
    ...cells.map(({ attempts, scores }) => ({
      task: attempts[0]!.task,
      variant: attempts[0]!.variant,
      passed: scores.map(({ passed }) => passed),
      failed: scores.map(({ failed }) => failed),
    })),
    ...(baseline.history?.results ?? [])
      .filter((past) => !continued.has(past))
      .map((past) => ({ ...past, passed: [...past.passed, 0], failed: [...past.failed, 0] })),
  ];
  return within(EARLIER_NIGHTS, { nights, results });
}

/** Of the shards of one night, which remember the same nights or each its own tasks. */
export function commonHistory(histories: readonly History[]): History | undefined {
  const [longest, ...others] = histories.toSorted((a, b) => b.nights.length - a.nights.length);
  if (!longest || others.length === 0) return longest;
  const results = new Map(longest.results.map((past) => [placeOf(past), past]));
  for (const past of others.flatMap((history) => history.results))
    if (!results.has(placeOf(past))) results.set(placeOf(past), past);
  return within(longest.nights.length, { nights: longest.nights, results: [...results.values()] });
}

/** The last nights, without the tasks that ran on none of them. Shorter lists began later. */
function within(most: number, history: History): History {
  const nights = history.nights.slice(-most);
  const fitted = (counts: number[]): number[] =>
    nights.map((_, night) => counts.at(night - nights.length) ?? 0);
  const results = history.results
    .map((past): PastResults => ({ ...past, passed: fitted(past.passed), failed: fitted(past.failed) }))
    .filter(({ passed, failed }) => passed.some(Boolean) || failed.some(Boolean))
    .sort((a, b) => compareText(a.task, b.task) || compareText(a.variant, b.variant));
  return { nights, results };
}

/** A rerun, or a shard beside the whole: the tasks that both have are the very same runs, from the same results. */
function isSameNight(a: Gridded, b: Gridded): boolean {
  const [ofA, ofB] = [stampsByTask(a), stampsByTask(b)];
  const shared = [...ofA.keys()].filter((task) => ofB.has(task));
  return (
    shared.length > 0 &&
    shared.every((task) => ofA.get(task) === ofB.get(task)) &&
    (hasResultsOf(a, b) || hasResultsOf(b, a))
  );
}

function stampsByTask(report: Gridded): Map<string, string> {
  return new Map(
    Array.from(
      groupBy(attemptsOf(report), ({ task }) => withoutMarkerNumbers(task)),
      ([task, attempts]) => {
        const stamps = attempts.map(({ run, result }) =>
          [result, run?.id, run?.start, run?.duration, run?.cost, run?.steps.length, run?.trial?.job].join(),
        );
        return [task, withoutMarkerNumbers(stamps.sort().join('\n'))];
      },
    ),
  );
}

/** For a test with no trace, the times in its results file are all that tells two nights apart. */
function hasResultsOf(whole: Gridded, part: Gridded): boolean {
  const stampsOf = ({ sources }: Gridded): string[] =>
    sources.flatMap(({ start, duration }) =>
      (start ?? duration) === undefined ? [] : `${start} ${duration}`,
    );
  const known = new Set(stampsOf(whole));
  return stampsOf(part).every((stamp) => known.has(stamp));
}
