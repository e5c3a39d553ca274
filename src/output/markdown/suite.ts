import { formatCount } from '../../common/units.ts';
import { passingEveryTime, repeatsOf } from '../../suite/summary/figures.ts';
import { hasTrend, type Column } from '../../suite/summary/grid.ts';
import type { Overview } from '../../suite/summary/index.ts';
import { isDecided, rateOf } from '../../suite/summary/trend.ts';
import { STATUS_WORDS } from '../wording/report.ts';
import {
  describeInterval,
  describeScore,
  describeShares,
  describeUnexplained,
  formatShare,
  headlineOfSuite,
  lookOfSuite,
  remarksOnSuite,
} from '../wording/suite.ts';
import { code, prose, proseWithCode } from './escape.ts';
import { boundedList, firstItems, list } from './lists.ts';
import { remarkText } from './verdict.ts';

const SHOWN = { variants: 10, patterns: 5, tasks: 10 };

export function headedSuiteBlocks(suite: Overview, complete: boolean): string[] {
  const headline = proseWithCode(headlineOfSuite(suite, complete));
  return [`## ${STATUS_WORDS[lookOfSuite(suite)]}: ${headline}`, ...suiteBlocks(suite)];
}

/** All that goes below a suite's headline. */
export function suiteBlocks(suite: Overview): string[] {
  const k = repeatsOf(suite);
  const patterns = suite.patterns.ranked.filter(({ failures }) => failures > 0).slice(0, SHOWN.patterns);
  const named = (label: string, trend: 'new-failure' | 'flaky'): string => {
    const names = suite.rows.filter((row) => hasTrend(row, trend)).map(({ name }) => code(name));
    return names.length > 0 ? `**${label}:** ${firstItems(names, SHOWN.tasks).join(', ')}` : '';
  };
  return [
    boundedList(
      suite.columns.map((column) => variantLine(column, k, suite.isGraded)),
      SHOWN.variants,
    ),
    ...remarksOnSuite(suite).map(remarkText),
    named('New failures', 'new-failure'),
    named('Flaky tasks', 'flaky'),
    patterns.length > 0 ? `**Patterns.** ${describeUnexplained(suite)}.` : '',
    list(patterns.map((pattern) => `${prose(pattern.name)}: ${describeShares(pattern, suite)}`)),
  ].filter(Boolean);
}

function variantLine(column: Column, k: number, isGraded: boolean): string {
  const always = k > 1 && passingEveryTime(column, k);
  const figures = [
    isDecided(column)
      ? `${describeScore(column)} ${isGraded ? 'passed' : 'ended OK'} (${formatShare(rateOf(column))}; 95% interval ${describeInterval(column)})`
      : 'none passed or failed',
    always && `pass^${k} ${formatShare(always.share)}`,
    column.errors > 0 && `${formatCount(column.errors)} ended in an error`,
  ];
  return `${code(column.name)}: ${figures.filter(Boolean).join(', ')}`;
}
