/* What every output says first of many runs. */
import {
  formatCost,
  formatCount,
  formatDuration,
  formatTime,
  listWords,
  plural,
} from '../../common/units.ts';
import type { Run } from '../../model/report.ts';
import type { Night } from '../../model/suite.ts';
import { findingsOf, needsAttention, shownOutcomeOf, worstFirst } from '../../report/shown-outcome.ts';
import { showsProblem, type Attempt } from '../../suite/summary/attempts.ts';
import {
  contestOfNights,
  contestOfVariants,
  type Contest,
  type Measure,
} from '../../suite/summary/figures.ts';
import { hasRivals, hasTrend, totalOf, type Column, type Grid } from '../../suite/summary/grid.ts';
import { mostTelling, worstRowsFirst, type Overview } from '../../suite/summary/index.ts';
import type { Pattern } from '../../suite/summary/patterns.ts';
import { wilsonInterval } from '../../suite/summary/statistics.ts';
import { isDecided, rateOf, type Score, type TaskTrend } from '../../suite/summary/trend.ts';
import type { Look } from './report.ts';
import { describeGrade, failedChecksOf } from './trials.ts';
import { NO_RUN, type Remark, type Statement } from './verdict.ts';

const SIGNIFICANT = 0.05;
const COMMIT_DIGITS = 7;

export const TASK_TRENDS: Record<TaskTrend['is'], { words: string; look: Look }> = {
  'new-failure': { words: 'New failure', look: 'failed' },
  'still-failing': { words: 'Still failing', look: 'unknown' },
  flaky: { words: 'Flaky', look: 'flagged' },
  fixed: { words: 'Fixed', look: 'ok' },
};

export const MEASURE_WORDS: Record<Measure, { label: string; format: (value: number) => string }> = {
  tokens: { label: 'Tokens', format: (value) => formatCount(Math.round(value)) },
  time: { label: 'Time', format: formatDuration },
  cost: { label: 'Cost', format: formatCost },
};

/** Only all is 100%, and only none 0%. */
export function formatShare(share: number): string {
  const percent = 100 * share;
  if (percent > 0 && percent < 0.5) return `${Math.ceil(10 * percent) / 10}%`;
  return `${percent < 100 && percent >= 99.5 ? Math.floor(10 * percent) / 10 : Math.round(percent)}%`;
}

export function describeScore({ passed, failed }: Score): string {
  return `${formatCount(passed)} of ${formatCount(passed + failed)}`;
}

export function describeInterval({ passed, failed }: Score): string {
  const [low, high] = wilsonInterval(passed, passed + failed).map((bound) => Math.round(100 * bound));
  return `${low}–${high}%`;
}

export function lookOfSuite({ attempts }: Grid): Look {
  const [worst] = worstFirst(attempts.flatMap(({ run }) => run ?? []));
  return worst ? shownOutcomeOf(worst) : attempts.length > 0 ? 'ok' : 'unknown';
}

/** Backticks in it mark a variant's name. */
export function headlineOfSuite(grid: Grid, complete: boolean): string {
  if (grid.attempts.length === 0) return NO_RUN;
  const fresh = countTrend(grid, 'new-failure');
  const doubtful = grid.passed === grid.attempts.length ? grid.attempts.filter(showsProblem).length : 0;
  const incomplete = !complete && lookOfSuite(grid) === 'ok' ? ', but the evidence is incomplete' : '';
  const caveat = doubtful > 0 ? `, but ${formatCount(doubtful)} with a problem` : incomplete;
  const result = describeLeaders(grid) ?? (grid.isGraded ? describeGrades(grid) : describeEndings(grid));
  return `${fresh > 0 ? `${plural(fresh, 'new failure')}. ` : ''}${result}${caveat}.`;
}

export function titleOfSuite(grid: Grid, complete: boolean): string {
  return `${headlineOfSuite(grid, complete).replace(/`|\.$/g, '')} · Trace report`;
}

export function remarksOnSuite(grid: Grid): Remark[] {
  const [best, next] = grid.columns;
  const contest = best && next && hasRivals(grid) && contestOfVariants(grid, best, next);
  const flaky = countTrend(grid, 'flaky');
  const doubtful = grid.attempts.filter((each) => each.result === 'passed' && showsProblem(each));
  const remarks: (Remark | false | undefined)[] = [
    grid.nights.length > 1 && remarkOnNights(grid),
    contest && {
      label: 'Task by task',
      look: 'unknown',
      text: `${quoted(best)} against ${quoted(next)} ${describeContest(contest)}.`,
      hasCode: true,
    },
    flaky > 0 &&
      grid.nights.length === 1 && {
        label: 'Flaky',
        look: 'flagged',
        text: `${formatCount(flaky)} of ${plural(grid.rows.length, 'task')} both passed and failed with one variant.`,
      },
    grid.errors > 0 && {
      label: 'Errors',
      look: 'error',
      text: `${plural(grid.errors, 'run')} ended in an error of the provider or harness, and no pass rate counts ${grid.errors > 1 ? 'them' : 'it'}.`,
    },
    doubtful.length > 0 && {
      label: 'Doubtful',
      look: 'problem',
      text: `${plural(doubtful.length, 'run')} ${grid.isGraded ? 'passed' : 'ended OK'} with a problem in the trace.`,
    },
  ];
  return remarks.filter((remark) => !!remark);
}

/** "won 3 and lost 1 of 12 tasks: that could be chance (p = 0.63)" */
export function describeContest({ won, lost, tied, p }: Contest): string {
  if (won + lost === 0)
    return `tied on ${tied > 1 ? `all ${formatCount(tied)} tasks` : 'the one task'} that both have`;
  const split = `won ${formatCount(won)} and lost ${formatCount(lost)} of ${plural(won + lost + tied, 'task')}`;
  return `${split}: that ${describeChance(p)} (${formatP(p)})`;
}

function describeChance(p: number): string {
  return p < SIGNIFICANT ? 'is unlikely to be chance' : 'could be chance';
}

export function formatP(p: number): string {
  return p < 0.001 ? 'p below 0.001' : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`;
}

/** "23% of failures, 8% of passes" */
export function describeShares({ failures, passes }: Pattern, { failed, patterns }: Overview): string {
  const shares = [
    failed > 0 && `${formatShare(failures / failed)} of failures`,
    passes !== undefined &&
      patterns.tracedPasses > 0 &&
      `${formatShare(passes / patterns.tracedPasses)} of passes`,
  ];
  return shares.filter(Boolean).join(', ');
}

export function describeUnexplained({ failed, patterns: { unexplained } }: Overview): string {
  if (unexplained.size === failed)
    return `No pattern explains ${failed > 1 ? `any of the ${formatCount(failed)} failures` : 'the failure'}`;
  return unexplained.size === 0
    ? 'A pattern explains every failure'
    : `No pattern explains ${formatCount(unexplained.size)} of ${plural(failed, 'failure')}`;
}

export function describeTaskTrend(trend: TaskTrend, nights: readonly Night[]): string {
  const { words } = TASK_TRENDS[trend.is];
  return trend.is === 'still-failing' ? `${words} since ${describeNight(nights, trend.since)}` : words;
}

/** By its date and commit, as far as the inputs told them. */
export function describeNight(nights: readonly Night[], index: number): string {
  const { start, commit } = nights[index]!;
  const ago = nights.length - 1 - index;
  const when =
    start !== undefined
      ? formatTime(start).split(' ')[0]!
      : ago > 0
        ? `${plural(ago, 'night')} ago`
        : 'tonight';
  return commit === undefined ? when : `${when} (${commit.slice(0, COMMIT_DIGITS)})`;
}

/** The attempt to look at first, if any needs a look. */
export function firstToLookAt(grid: Grid): Attempt | undefined {
  const fresh = grid.rows.flatMap(({ cells }) => cells.filter(({ trend }) => trend?.is === 'new-failure'));
  const attempts = (fresh.length > 0 ? fresh : worstRowsFirst(grid.rows)).flatMap((each) => each.attempts);
  return mostTelling({ attempts: attempts.filter(({ run }) => run && needsAttention(run)) });
}

/** One sentence that needs none of the run's steps, which a large index lacks. */
export function gistOfRun(run: Run): Statement | undefined {
  const [problem] = findingsOf(run, 'problem');
  if (problem) return { text: problem.finding, hasCode: true };
  const text = run.diagnosis?.headline ?? (run.trial && `${describeGrade(run.test, run.trial)}.`);
  if (text === undefined || run.test?.status !== 'failed') return text === undefined ? undefined : { text };
  const { names, more } = failedChecksOf(run.test);
  const traced = run.test.trace?.finding;
  const checks = names.length > 0 ? `: ${names.join(', ')}${more > 0 ? ' and more' : ''}` : '';
  return { text: `${text.replace(/\.$/, '')}${checks}.${traced ? ` In the trace: ${traced}.` : ''}` };
}

function quoted({ name }: Column): string {
  return `\`${name.replaceAll('`', "'")}\``;
}

function countTrend({ rows }: Grid, trend: TaskTrend['is']): number {
  return rows.filter((row) => hasTrend(row, trend)).length;
}

function describeLeaders(grid: Grid): string | undefined {
  const [best, next, ...rest] = grid.columns;
  const contest = best && next && grid.isGraded && hasRivals(grid) && contestOfVariants(grid, best, next);
  if (!contest) return undefined;
  const [first, second] = [best, next].map((column) => formatShare(rateOf(column)));
  const among = rest.length > 0 ? `, the best of ${formatCount(grid.columns.length)} variants` : '';
  if (rateOf(best) === rateOf(next))
    return `${quoted(best)} and ${quoted(next)} both passed ${first}${among}`;
  return `${quoted(best)} passed ${first} and ${quoted(next)} ${second}${among}`;
}

function describeGrades(grid: Grid): string {
  const { passed, failed, errors, attempts } = grid;
  const noun = attempts.some(({ run }) => run?.trial) ? 'run' : 'test';
  const ungraded = attempts.length - passed - failed - errors;
  if (passed === attempts.length)
    return `${passed > 1 ? `All ${plural(passed, noun)}` : `The one ${noun}`} passed`;
  const more = isDecided(grid) ? ' more' : '';
  const rest = [
    errors > 0 && `${formatCount(errors)}${more} ended in an error`,
    ungraded > 0 && `${formatCount(ungraded)}${more} ${ungraded > 1 ? 'were' : 'was'} not graded`,
  ].filter((part) => part !== false);
  if (!isDecided(grid)) return `No ${noun} passed or failed: ${listWords(rest)}`;
  const score = `${formatCount(passed)} of ${plural(passed + failed, rest.length > 0 ? `graded ${noun}` : noun)}`;
  return `${score} passed (${formatShare(rateOf(grid))})${rest.length > 0 ? `; ${listWords(rest)}` : ''}`;
}

function describeEndings({ attempts, passed, failed, errors }: Grid): string {
  const all = plural(attempts.length, 'run');
  if (passed === attempts.length) return `${passed > 1 ? `All ${all}` : 'The one run'} ended OK`;
  const unknown = attempts.length - passed - failed - errors;
  if (failed + errors === 0) return `${formatCount(unknown)} of ${all} recorded no ending`;
  return `${formatCount(failed + errors)} of ${all} did not end OK`;
}

function remarkOnNights(grid: Grid): Remark {
  const contest = contestOfNights(grid);
  const before = totalOf(grid.rows.flatMap(({ cells }) => cells.map(({ scores }) => scores.at(-2)!)));
  const counts = (Object.keys(TASK_TRENDS) as TaskTrend['is'][]).flatMap((trend) => {
    const [count, words] = [countTrend(grid, trend), TASK_TRENDS[trend].words.toLowerCase()];
    return count > 0 ? plural(count, words, trend === 'new-failure' ? undefined : words) : [];
  });
  const added = grid.rows.filter(({ cells }) => cells.every(({ past }) => !past));
  const failing = added.filter(({ failed }) => failed > 0).length;
  if (added.length > 0)
    counts.push(
      `${formatCount(added.length)} without a counterpart${failing > 0 ? ` (${formatCount(failing)} failing)` : ''}`,
    );
  const sentences = [
    counts.length > 0 && `${counts.join(', ')}.`,
    contest && `Pass rate ${formatShare(rateOf(before))} → ${formatShare(rateOf(grid))}.`,
    contest ? `Tonight ${describeContest(contest)}.` : 'No task passed or failed on both nights.',
  ];
  const isClear = contest && contest.p < SIGNIFICANT;
  const isWorse = isClear ? contest.lost > contest.won : countTrend(grid, 'new-failure') > 0;
  const look = isWorse ? 'failed' : isClear ? 'ok' : 'unknown';
  return { label: 'Against the baseline', look, text: sentences.filter(Boolean).join(' ') };
}
