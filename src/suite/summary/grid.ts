/* Tasks by variants, with the nights before. All that is shown of a suite is read from this. */
import { groupBy, sum, unique } from '../../common/collections.ts';
import type { ReportData } from '../../model/report.ts';
import type { History, Night, PastResults, Suite } from '../../model/suite.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import { compareText } from '../../report/order.ts';
import { attemptsOf, isGraded, type Attempt, type Attempted, type Result } from './attempts.ts';
import { isDecided, rateOf, trendOf, type Score, type TaskTrend } from './trend.ts';

export interface Counts extends Score {
  attempts: Attempt[];
  errors: number;
}

export interface Cell extends Counts {
  variant: string;
  /** One for each of the grid's nights. */
  scores: Score[];
  trend?: TaskTrend;
  /** What it has of the history. */
  past?: PastResults;
}

export interface Row extends Counts {
  task: string;
  name: string;
  /** In the order of the columns, for those that tried it. */
  cells: Cell[];
}

export interface Column extends Counts {
  name: string;
  cells: Cell[];
}

export interface Grid extends Counts {
  isGraded: boolean;
  /** By name. */
  rows: Row[];
  /** The best first. */
  columns: Column[];
  /** Oldest first. The last is the report's own. */
  nights: Night[];
}

export type Gridded = Attempted & Pick<ReportData, 'history' | 'sources'>;

export function gridOf(report: Gridded): Grid {
  const attempts = attemptsOf(report).sort(inOrderMade);
  const columns = Array.from(
    groupBy(attempts, ({ variant }) => variant),
    ([name, own]): Column => ({ name, cells: [], ...countsOf(own) }),
  ).sort((a, b) => rankOf(b) - rankOf(a) || compareText(a.name, b.name));
  const places = new Map(columns.map(({ name }, index) => [name, index]));
  const nights = [...(report.history?.nights ?? []), nightOf(report)];
  const pastOf = pastFinder(report.history);

  const rows = Array.from(
    groupBy(attempts, ({ task }) => task),
    ([task, own]): Row => {
      const byVariant = groupBy(own, ({ variant }) => variant);
      const cells = [...byVariant.values()]
        .map((tried) => cellOf(tried, pastOf(tried[0], byVariant.size === 1), nights.length))
        .sort((a, b) => places.get(a.variant)! - places.get(b.variant)!);
      for (const cell of cells) columns[places.get(cell.variant)!]!.cells.push(cell);
      return {
        task,
        name: own.every(({ name }) => name === own[0].name) ? own[0].name : task,
        cells,
        ...countsOf(own),
      };
    },
  );
  for (const namesakes of groupBy(rows, ({ name }) => name).values())
    if (namesakes.length > 1) for (const row of namesakes) row.name = row.task;
  rows.sort((a, b) => compareNames(a.name, b.name));
  return { isGraded: isGraded(report), rows, columns, nights, ...countsOf(attempts) };
}

/** Undefined for a single run or test. */
export function suiteOf(report: Gridded): Suite | undefined {
  if (report.runs.length + (report.untracedPasses?.length ?? 0) < 2) return undefined;
  const { columns, rows } = gridOf(report);
  return {
    variants: columns.map(({ name, attempts, passed, failed, errors }) => ({
      name,
      runs: attempts.length,
      passed,
      failed,
      errors,
    })),
    tasks: rows.map((row) => ({ name: row.name, flaky: hasTrend(row, 'flaky') })),
  };
}

export function cellAt({ cells }: Row, { name }: Column): Cell | undefined {
  return cells.find(({ variant }) => variant === name);
}

/** Whether variants mostly tried the same tasks. If not, they are only parts of the suite, and no rivals. */
export function hasRivals({ rows, attempts }: Grid): boolean {
  return (
    2 * sum(rows.map((row) => (row.cells.length > 1 ? row.attempts.length : 0))) >= attempts.length &&
    rows.length > 0
  );
}

export function hasTrend({ cells }: Row, trend: TaskTrend['is']): boolean {
  return cells.some((cell) => cell.trend?.is === trend);
}

export function variantsDisagree({ cells }: Row): boolean {
  return unique(cells.filter(isDecided).map(rateOf)).length > 1;
}

export function totalOf(scores: readonly Score[]): Score {
  return { passed: sum(scores.map(({ passed }) => passed)), failed: sum(scores.map(({ failed }) => failed)) };
}

/** The same on another night, whose markers have other numbers. */
export function placeOf({ task, variant }: Pick<Attempt, 'task' | 'variant'>): string {
  return withoutMarkerNumbers(`${task}\n${variant}`);
}

function countsOf(attempts: Attempt[]): Counts {
  const count = (result: Result): number => attempts.filter((each) => each.result === result).length;
  return { attempts, passed: count('passed'), failed: count('failed'), errors: count('error') };
}

function cellOf(attempts: Attempt[], past: PastResults | undefined, nights: number): Cell {
  const counts = countsOf(attempts);
  const earlier = Array.from({ length: nights - 1 }, (_, night) => ({
    passed: past?.passed[night] ?? 0,
    failed: past?.failed[night] ?? 0,
  }));
  const scores = [...earlier, counts];
  return { ...counts, variant: attempts[0]!.variant, scores, trend: trendOf(scores), past };
}

/** A task that one variant tries each night keeps its history when that variant gets another name, as a job does. */
function pastFinder(
  history: History | undefined,
): (attempt: Attempt, isAlone: boolean) => PastResults | undefined {
  const results = history?.results ?? [];
  const byPlace = new Map(results.map((past) => [placeOf(past), past]));
  const byTask = groupBy(results, ({ task }) => withoutMarkerNumbers(task));
  return (attempt, isAlone) => {
    const all = byTask.get(withoutMarkerNumbers(attempt.task)) ?? [];
    const [latest, other] = all.length > 1 ? all.filter(ranLastNight) : all;
    return byPlace.get(placeOf(attempt)) ?? (isAlone && !other ? latest : undefined);
  };
}

function ranLastNight({ passed, failed }: PastResults): boolean {
  return Boolean(passed.at(-1) || failed.at(-1));
}

function nightOf({ runs, sources }: Gridded): Night {
  const start = [...runs, ...sources].reduce((first, each) => Math.min(first, each.start ?? first), Infinity);
  const commits = unique(runs.flatMap(({ commit }) => commit ?? []));
  return { ...(start < Infinity && { start }), ...(commits.length === 1 && { commit: commits[0] }) };
}

function rankOf(score: Score): number {
  return isDecided(score) ? rateOf(score) : -1;
}

function inOrderMade({ run: a }: Attempt, { run: b }: Attempt): number {
  return (
    (a?.trial?.attempt ?? 0) - (b?.trial?.attempt ?? 0) ||
    (a?.start ?? 0) - (b?.start ?? 0) ||
    compareText(a?.id ?? '', b?.id ?? '')
  );
}

/** "task 9" comes before "task 10". */
function compareNames(a: string, b: string): number {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  return compareText(padded(a), padded(b)) || compareText(a, b);
}
