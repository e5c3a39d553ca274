/* What is measured of a variant, and of one side against another. */
import { groupBy, sum } from '../../common/collections.ts';
import type { Run } from '../../model/report.ts';
import { cellAt, totalOf, type Column, type Counts, type Grid } from './grid.ts';
import { chanceOfAllPassing, signTest } from './statistics.ts';
import { isDecided, rateOf, type Score } from './trend.ts';

/** Over the tasks that both sides passed or failed. A task is won by the higher share of passing attempts. */
export interface Contest {
  won: number;
  lost: number;
  tied: number;
  /** How often chance alone gives a split so uneven. */
  p: number;
}

export interface Mean {
  value: number;
  /** How many runs record it. */
  runs: number;
}

export function contestOfVariants({ rows }: Grid, one: Column, other: Column): Contest | undefined {
  return contestOf(rows.map((row) => [cellAt(row, one), cellAt(row, other)]));
}

/** Tonight against the night before. A task counts once, since its variants are not independent. */
export function contestOfNights({ rows }: Grid): Contest | undefined {
  return contestOf(
    rows.map(({ cells }) => {
      const both = cells.filter((cell) => cell.scores.slice(-2).filter(isDecided).length === 2);
      return [totalOf(both), totalOf(both.map(({ scores }) => scores.at(-2)!))];
    }),
  );
}

function contestOf(pairs: readonly (Score | undefined)[][]): Contest | undefined {
  const signs = pairs.flatMap(([one, other]) =>
    one && other && isDecided(one) && isDecided(other) ? Math.sign(rateOf(one) - rateOf(other)) : [],
  );
  if (signs.length === 0) return undefined;
  const count = (sign: number): number => signs.filter((each) => each === sign).length;
  return { won: count(1), lost: count(-1), tied: count(0), p: signTest(count(1), count(-1)) };
}

/** The k of pass^k: the usual number of attempts in a cell. */
export function repeatsOf({ columns }: Grid): number {
  const sizes = columns.flatMap(({ cells }) => cells.map(({ attempts }) => attempts.length));
  const [usual] = [...groupBy(sizes, (size) => size)].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || a - b,
  );
  return usual?.[0] ?? 1;
}

/** pass^k, over the tasks with at least `k` attempts that passed or failed. */
export function passingEveryTime({ cells }: Column, k: number): { share: number; tasks: number } | undefined {
  const chances = cells
    .filter(({ passed, failed }) => passed + failed >= k)
    .map(({ passed, failed }) => chanceOfAllPassing(passed, passed + failed, k));
  return chances.length > 0 ? { share: sum(chances) / chances.length, tasks: chances.length } : undefined;
}

export function meanOf({ attempts }: Counts, measure: Measure): Mean | undefined {
  const values = attempts.flatMap(({ run }) => (run && MEASURES[measure](run)) ?? []);
  return values.length > 0 ? { value: sum(values) / values.length, runs: values.length } : undefined;
}

export const MEASURES = {
  tokens: ({ usage }: Run): number | undefined => usage && usage.inputTokens + usage.outputTokens,
  time: ({ duration }: Run): number | undefined => duration,
  cost: ({ cost }: Run): number | undefined => cost,
};

export type Measure = keyof typeof MEASURES;

/** Those that some run records. */
export function measuresIn({ attempts }: Counts): Measure[] {
  const all = Object.keys(MEASURES) as Measure[];
  return all.filter((measure) => attempts.some(({ run }) => run && MEASURES[measure](run)));
}
