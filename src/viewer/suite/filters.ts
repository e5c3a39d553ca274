import { oncePerKey } from '../../common/collections.ts';
import type { SuiteAddress } from '../../components/suite/links.tsx';
import { STATUS_WORDS, type Look } from '../../output/wording/report.ts';
import { gistOfRun, MEASURE_WORDS, TASK_TRENDS } from '../../output/wording/suite.ts';
import { showsProblem, type Attempt, type Result } from '../../suite/summary/attempts.ts';
import { meanOf, measuresIn } from '../../suite/summary/figures.ts';
import { cellAt, hasRivals, hasTrend, variantsDisagree, type Row } from '../../suite/summary/grid.ts';
import { sortedBy, worstRowsFirst, type Overview } from '../../suite/summary/index.ts';
import { findingNamesOf } from '../../suite/summary/patterns.ts';
import { isDecided, rateOf, type TaskTrend } from '../../suite/summary/trend.ts';

export interface Filter {
  label: string;
  look?: Look;
  keeps: (row: Row) => boolean;
  /** If it is about some attempts of a row. */
  wants?: (attempt: Attempt) => boolean;
}

interface Order {
  label: string;
  sort: (rows: readonly Row[]) => readonly Row[];
}

/** By their names in the address. */
export function filtersOf({ isGraded, patterns }: Overview): Map<string, Filter> {
  const byResult = (result: Result, label: string, look: Look): [string, Filter] => [
    result,
    { label, look, ...wanting((attempt) => attempt.result === result) },
  ];
  const byTrend = (trend: TaskTrend['is']): [string, Filter] => [
    trend,
    { label: TASK_TRENDS[trend].words, look: TASK_TRENDS[trend].look, keeps: (row) => hasTrend(row, trend) },
  ];
  return new Map([
    byResult('failed', isGraded ? 'Failed' : 'Not OK', 'failed'),
    byResult('error', STATUS_WORDS.error, 'error'),
    ['problem', { label: STATUS_WORDS.problem, look: 'problem', ...wanting(showsProblem) }],
    byResult('ungraded', STATUS_WORDS[isGraded ? 'ungraded' : 'unknown'], 'unknown'),
    byResult('passed', isGraded ? 'Passed' : 'OK', 'ok'),
    ...(Object.keys(TASK_TRENDS) as TaskTrend['is'][]).map(byTrend),
    ['disagree', { label: 'Variants disagree', keeps: variantsDisagree }],
    ['unexplained', { label: 'No pattern', ...wanting((attempt) => patterns.unexplained.has(attempt)) }],
  ]);
}

/** By their names in the address. The first is the default. */
export function ordersOf(suite: Overview): Map<string, Order> {
  const by = (label: string, valueOf: (row: Row) => number): Order => ({
    label,
    sort: (rows) => sortedBy(rows, valueOf),
  });
  return new Map<string, Order>([
    ['worst', { label: 'Worst first', sort: worstRowsFirst }],
    ['name', { label: 'By name', sort: (rows) => rows }],
    ...measuresIn(suite).map((measure): [string, Order] => [
      measure,
      by(`${MEASURE_WORDS[measure].label}, highest first`, (row) => meanOf(row, measure)?.value ?? -1),
    ]),
    ...(hasRivals(suite) ? suite.columns : []).map((column): [string, Order] => [
      `of ${column.name}`,
      by(`Worst for ${column.name}`, (row) => {
        const cell = cellAt(row, column);
        return cell && isDecided(cell) ? 1 - rateOf(cell) : -1;
      }),
    ]),
  ]);
}

/** The rows that the address asks for, in its order. */
export function chosenRows(
  suite: Overview,
  { find = '', show = '', pattern, sort = '' }: SuiteAddress,
): { rows: readonly Row[]; isWanted?: Filter['wants'] } {
  const { ranked, errors } = suite.patterns;
  const filter = filtersOf(suite).get(show);
  const showing = [...ranked, ...errors].find(({ name }) => name === pattern)?.attempts;
  const isWanted =
    showing || filter?.wants
      ? (attempt: Attempt): boolean => (showing?.has(attempt) ?? true) && (filter?.wants?.(attempt) ?? true)
      : undefined;
  const words = find.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = suite.rows.filter(
    (row) =>
      (filter?.keeps(row) ?? true) &&
      (!isWanted || row.attempts.some(isWanted)) &&
      words.every((word) => textOf(row).includes(word)),
  );
  return { rows: (ordersOf(suite).get(sort)?.sort ?? worstRowsFirst)(rows), isWanted };
}

function wanting(wants: (attempt: Attempt) => boolean): Pick<Filter, 'keeps' | 'wants'> {
  return { wants, keeps: ({ attempts }) => attempts.some(wants) };
}

const textOf = oncePerKey(({ task, name, attempts }: Row): string =>
  attempts
    .flatMap(({ variant, run }) => [
      variant,
      ...(run ? [gistOfRun(run)?.text, ...findingNamesOf(run), ...(run.test?.checks?.names ?? [])] : []),
    ])
    .concat(task, name)
    .join('\n')
    .toLowerCase(),
);
