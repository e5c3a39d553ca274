/* The words for a comparison, shared by every output. */
import type {
  ComparedFinding,
  ComparedValue,
  Comparison,
  InferredPairing,
  SkippedRows,
  Trend,
} from '../../model/comparison.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import type { ReportData, Run, Stop, Transition } from '../../model/report.ts';
import { nameOfFinding } from '../../report/finding-names.ts';
import { needsAttention, shownOutcomeOf, type Judged } from '../../report/shown-outcome.ts';
import { capitalised, formatCount, listWords, plural } from '../../common/units.ts';

/** In the order in which they matter. */
export const TREND_WORDS: Record<Trend, string> = {
  'new-failure': 'New failure',
  'still-failing': 'Still failing',
  fixed: 'Fixed',
  unpaired: 'Without a counterpart',
  'still-ok': 'Still OK',
};

export const TRENDS = Object.keys(TREND_WORDS) as Trend[];

/** A run that ended ok with a problem counts as failing, but did not fail. */
const PROBLEM_WORDS: Partial<Record<Trend, string>> = {
  'new-failure': 'New problem',
  'still-failing': 'Still not OK',
};

export type RunTrend = Pick<Comparison, 'status' | 'problem' | 'flaky'>;

/** Not of a flaky task, where it would be no news. */
export function isShownAs(trend: Trend, { comparison }: { comparison?: RunTrend }): boolean {
  return comparison?.status === trend && !comparison.flaky;
}

export function describeTrend({ status, problem, flaky }: RunTrend): string {
  if (flaky) return 'Flaky';
  return (problem && PROBLEM_WORDS[status]) ?? TREND_WORDS[status];
}

/** Beside a suite's figures, which count an error of the provider or harness as no failure. */
export function describeTrendOfRun(run: Judged, comparison: Comparison): string {
  return comparison.status === 'new-failure' && shownOutcomeOf(run) === 'error'
    ? 'New error'
    : describeTrend(comparison);
}

export const PROVENANCE_LABELS = { fixture: 'Fixture', commit: 'Commit' } as const;

const FILES_TOLD = 3;

const PAIRING_CAVEATS: Record<InferredPairing, string> = {
  source: 'No name shows that the two runs had the same task; they were paired by their file paths.',
  structure: 'No name shows which runs belong together; these were paired by their steps.',
  attempt: 'It is compared with one of several attempts at the task.',
  'one-run':
    'No name shows that the two runs had the same task; they were compared because each side has only one such run.',
};

function countTrends({ runs, baseline }: ReportData): Record<Trend, number> {
  const counts = Object.fromEntries(TRENDS.map((trend) => [trend, 0])) as Record<Trend, number>;
  for (const { comparison } of runs) if (comparison) counts[comparison.status]++;
  counts.fixed += baseline?.fixed?.length ?? 0;
  return counts;
}

/** "2 new failures, 1 fixed, 1 only in the baseline". */
export function describeTrends(report: ReportData): string {
  const counts = countTrends(report);
  const gone = report.baseline?.unpaired.length ?? 0;
  const failing = unpairedFailures(report).length;
  const counted = (count: number, status: Trend, problem?: true): string[] => {
    const words = describeTrend({ status, problem }).replace(/^./, (first) => first.toLowerCase());
    const note = status === 'unpaired' && failing > 0 ? ` (${formatCount(failing)} failing)` : '';
    return count > 0 ? [plural(count, words, status === 'new-failure' ? undefined : words) + note] : [];
  };
  const parts = [
    ...TRENDS.flatMap((trend) => {
      const problems = report.runs.filter(
        ({ comparison }) => comparison?.problem && comparison.status === trend,
      ).length;
      return [...counted(counts[trend] - problems, trend), ...counted(problems, trend, true)];
    }),
    ...(gone > 0 ? [`${formatCount(gone)} only in the baseline`] : []),
  ];
  return parts.join(', ') || 'no change';
}

export function unpairedFailures({ runs }: ReportData): Run[] {
  return runs.filter((run) => needsAttention(run) && run.comparison?.status === 'unpaired');
}

/** Every run has a counterpart, and none diverges from it. */
export function isIdentical({ runs, baseline }: ReportData): boolean {
  return (
    baseline?.status === 'read' &&
    baseline.unpaired.length === 0 &&
    !baseline.fixed &&
    runs.every(({ comparison }) => comparison?.good && !comparison.divergence)
  );
}

export function countOutcomeOnly({ runs }: ReportData): number {
  return runs.filter(({ comparison }) => comparison?.outcomeOnly).length;
}

/** For this pair, to find no difference says little. */
export function isPartlyCompared({ comparison }: Pick<Run, 'comparison'>): boolean {
  return (comparison?.outcomeOnly ?? comparison?.lacksSteps) === true;
}

/** "New problem", "Caution gone". */
export function labelOfFinding({ level, side }: ComparedFinding): string {
  return side === 'bad' ? `New ${level}` : `${capitalised(level)} gone`;
}

/** The differences in findings and changed files, in a sentence for each kind. */
export function describeResults({ findings = [], files = [] }: Comparison): string[] {
  const names = (side: ComparedFinding['side']): string[] =>
    findings.filter((each) => each.side === side).map(({ code }) => nameOfFinding(code));
  const paths = files.map(({ label, good, bad }) => (good && bad ? `${label} (${good} → ${bad})` : label));
  const lists: [string, string[]][] = [
    ['New since the baseline', names('bad')],
    ['Gone since the baseline', names('good')],
    ['Changed otherwise', paths.length > FILES_TOLD ? [...paths.slice(0, FILES_TOLD), 'more'] : paths],
  ];
  return lists.flatMap(([label, items]) => (items.length > 0 ? `${label}: ${listWords(items)}.` : []));
}

/** The first divergence, or why there is none. Like a finding, it has no full stop. */
export function describeDivergence({ status, divergence, rows, outcomeOnly }: Comparison): string {
  if (status === 'unpaired') return 'No single run of the baseline matches this one, so nothing was compared';
  if (divergence) return divergence.finding;
  if (outcomeOnly) return 'The verdict has not changed; the steps were not compared';
  return rows.length > 0
    ? 'No difference was found'
    : 'The verdict is the same; there are no steps to compare';
}

/** "The fixture changed. The commit is the same." */
export function describeProvenance({ provenance }: Comparison): string {
  const always: string[] = Object.values(PROVENANCE_LABELS);
  const [fixture, commit] = always.map((label) => stateOf(provenance.find((each) => each.label === label)));
  const others = provenance
    .filter((each) => !always.includes(each.label) && hasChanged(each))
    .map(({ label }) => label);
  return [
    // Few formats have a fixture, so that its absence is news only where nothing else is known.
    fixture !== stateOf(undefined)
      ? `The fixture ${fixture}. The commit ${commit}.`
      : commit === fixture
        ? 'Neither a fixture nor a commit was recorded.'
        : `The commit ${commit}.`,
    ...(others.length > 0 ? [`Changed: ${listWords(others)}.`] : []),
  ].join(' ');
}

/** Recorded on both sides, and not the same. */
export function hasChanged({ good, bad }: ComparedValue): boolean {
  return good !== undefined && bad !== undefined && withoutMarkerNumbers(good) !== withoutMarkerNumbers(bad);
}

function stateOf(value: ComparedValue | undefined): string {
  if (value?.good === undefined && value?.bad === undefined) return 'was not recorded';
  if (value.good === undefined) return 'was not recorded in the baseline';
  if (value.bad === undefined) return 'was recorded only in the baseline';
  return hasChanged(value) ? 'changed' : 'is the same';
}

/** What limits the trust that one comparison deserves. */
export function comparisonCaveats({ pairing, approximate, lacksSteps }: Comparison): string[] {
  return [
    ...(pairing ? [PAIRING_CAVEATS[pairing.kind]] : []),
    ...(lacksSteps ? ['A format that records no steps leaves little but the ending to compare.'] : []),
    ...(approximate ? ['The runs are long and far apart, so their steps are aligned only roughly.'] : []),
  ];
}

export function describeBaseline(report: ReportData): string | undefined {
  const { baseline } = report;
  if (baseline?.status === 'missing') return 'There was no baseline, so nothing was compared.';
  const outcomeOnly = countOutcomeOnly(report);
  const caveats = [
    baseline?.complete === false && 'The baseline has damage or loss, which can pass for a difference.',
    outcomeOnly > 0 &&
      `In ${plural(outcomeOnly, 'pair')} only the outcomes were compared, since an earlier release stored one side and described its steps in another way. To compare the steps, make that report again from its traces.`,
  ];
  return caveats.filter(Boolean).join(' ') || undefined;
}

export function describeSkipped({ count, differing }: SkippedRows): string {
  return differing
    ? `${plural(count, 'more step')} not shown, ${formatCount(differing)} of them with a difference`
    : `${plural(count, 'step')} without a difference`;
}

export function describeMove({ to, route }: Transition): string {
  const reason = route?.reason ?? to.reason;
  const about = [to.node && to.state, reason].filter(Boolean).join(', ');
  return `${to.node ?? to.state}${about ? ` (${about})` : ''}`;
}

export function describeStop({ state, node, code }: Stop): string {
  return `${state}${node ? ` at ${node}` : ''}${code ? ` (${code})` : ''}`;
}
