import { unique } from '../../common/collections.ts';
import type { ReportData, Run } from '../../model/report.ts';
import { firstResponseOf, isGraded, showsProblem, type Attempt } from './attempts.ts';
import { gridOf, hasTrend, type Counts, type Grid, type Row } from './grid.ts';
import { patternsOf, type Patterns } from './patterns.ts';

export interface Overview extends Grid {
  patterns: Patterns;
}

const MANY_TRACES = 3;
const WEIGHTS = { failed: 6, error: 4, ungraded: 1, passed: 0 };

export function overviewOf(report: ReportData): Overview {
  const grid = gridOf(report);
  return { ...grid, patterns: patternsOf(grid) };
}

/** Graded runs, or many traces. The runs of one log, such as a request and its approval, are one story. */
export function opensOnSuite(report: ReportData): boolean {
  const traceOf = (run: Run): unknown => (firstResponseOf(run) ? run : run.sources[0]);
  return !!report.suite && (isGraded(report) || unique(report.runs.map(traceOf)).length >= MANY_TRACES);
}

/** The attempt that a reader wants first: a failure with a finding before one without, and a pass last. */
export function mostTelling({ attempts }: Pick<Counts, 'attempts'>): Attempt | undefined {
  const weightOf = (attempt: Attempt): number => WEIGHTS[attempt.result] + 3 * Number(showsProblem(attempt));
  return attempts.toSorted((a, b) => weightOf(b) - weightOf(a))[0];
}

/** New failures, then by the share that failed. Rows that tie keep their order. */
export function worstRowsFirst(rows: readonly Row[]): Row[] {
  const troubleOf = (row: Row): number => {
    const problems = row.attempts.filter(showsProblem).length;
    const weight = row.failed + (row.errors + problems) / 4 - row.passed / 100;
    return 2 * Number(hasTrend(row, 'new-failure')) + weight / row.attempts.length;
  };
  return sortedBy(rows, troubleOf);
}

/** The highest first. */
export function sortedBy(rows: readonly Row[], valueOf: (row: Row) => number): Row[] {
  return rows
    .map((row) => ({ row, value: valueOf(row) }))
    .sort((a, b) => b.value - a.value)
    .map(({ row }) => row);
}

/** A run that passed and one that did not, of one variant if that can be; otherwise any two. */
export function tellingPair(row: Row): [Attempt, Attempt] | undefined {
  const traced = (mixedCellOf(row) ?? row).attempts.filter(({ run }) => run);
  const bad = mostTelling({ attempts: traced });
  const others = traced.filter((each) => each !== bad);
  const good = others.find(({ result }) => result === 'passed') ?? others[0];
  return good && bad && [good, bad];
}

function mixedCellOf({ cells }: Row): Counts | undefined {
  return cells.find(
    ({ attempts, failed }) => failed > 0 && attempts.some(({ result, run }) => result === 'passed' && run),
  );
}
