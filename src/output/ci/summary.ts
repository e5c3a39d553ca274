import { groupByCause, type CauseGroup } from '../../report/causes.ts';
import {
  comparisonCaveats,
  countOutcomeOnly,
  describeBaseline,
  describeDivergence,
  describeProvenance,
  describeResults,
  describeTrendOfRun,
  describeTrends,
  isShownAs,
  TREND_WORDS,
} from '../wording/comparison.ts';
import type { Comparison } from '../../model/comparison.ts';
import { isEmpty } from '../../report/empty.ts';
import { compareText } from '../../report/order.ts';
import type { Report, Run } from '../../model/report.ts';
import { plural } from '../../common/units.ts';
import { leadingRun } from '../../report/outcome.ts';
import { needsAttention, shownOutcomeOf } from '../../report/shown-outcome.ts';
import { describeOutcomes, nameOfRun, STATUS_WORDS } from '../wording/report.ts';
import { failedChecksOf } from '../wording/trials.ts';
import { besideTest, isWorthListing, verdictOfRun } from '../wording/verdict.ts';
import { remarkText, said } from '../markdown/verdict.ts';
import { suiteBlocks } from '../markdown/suite.ts';
import { headlineOfSuite } from '../wording/suite.ts';
import { overviewOf } from '../../suite/summary/index.ts';
import { VERSION } from '../../version.ts';
import { inertInLog } from '../log-text.ts';
import { completenessLine, problemItems, warningBlocks } from '../markdown/document.ts';
import { code, prose, proseWithCode, proseWithCommands } from '../markdown/escape.ts';
import { firstItems } from '../markdown/lists.ts';

const PROBLEMS_SHOWN = 20;
const FOOTER = `\n---\n\nMade by render-trace-report ${VERSION}. Masking is best effort.\n`;

export interface Summary {
  head: string;
  entries: Entry[];
}

/** Whole lines of Markdown. Where room is short, details go before any cause does. */
interface Entry {
  text: string;
  isDetail?: boolean;
}

export interface SummaryOptions {
  /** The name of each run's report, by run id. */
  files: ReadonlyMap<string, string>;
  /** Masked sentences. */
  notes: readonly string[];
}

/** Reports are named and not linked, since a job's summary cannot link into its artifacts. */
export function summaryOf(report: Report, { files, notes }: SummaryOptions): Summary {
  const gone = report.baseline?.unpaired ?? [];
  // An unusable path is named among the notes instead.
  const problems = problemItems(report, (problem) => problem.code !== 'unusable-path');
  const entries = [
    ...section('Notes', notes.map(prose)),
    ...groupByCause(report.runs).flatMap((group) => causeEntries(group, files)),
    ...section('Fixed', fixedLines(report, files)),
    ...section(
      'Only in the baseline',
      gone.map(({ title, outcome }) => `${code(title)} (${STATUS_WORDS[outcome]} there)`),
    ),
    ...section('Damage and gaps', firstItems(problems, PROBLEMS_SHOWN)),
  ];
  return {
    head: inertInLog(headOf(report)),
    entries: entries.map((entry) => ({ ...entry, text: inertInLog(entry.text) })),
  };
}

export function summaryText({ head, entries }: Summary): string {
  return head + entries.map(({ text }) => text).join('') + FOOTER;
}

/** Undefined when not even the head fits. */
export function summaryWithin(summary: Summary, bytes: number): string | undefined {
  const whole = summaryText(summary);
  if (Buffer.byteLength(whole) <= bytes) return whole;

  const { head, entries } = summary;
  let room = bytes - Buffer.byteLength(summaryText({ head, entries: [cutNotice(entries.length)] }));
  if (room < 0) return undefined;
  const kept = new Set<Entry>();
  for (const entry of entries.toSorted((a, b) => Number(!!a.isDetail) - Number(!!b.isDetail))) {
    room -= Buffer.byteLength(entry.text);
    if (room < 0) break;
    kept.add(entry);
  }
  const shown = entries.filter((entry) => kept.has(entry));
  return summaryText({ head, entries: [...shown, cutNotice(entries.length - kept.size)] });
}

function cutNotice(count: number): Entry {
  return {
    text: `\n**Cut to fit GitHub's limit:** ${plural(count, 'entry', 'entries')} left out; \`summary.md\` has all.\n`,
  };
}

function headOf(report: Report): string {
  const { runs, baseline, untracedPasses } = report;
  if (isEmpty(report)) return '## Nothing usable: no run was found\n';
  const passes = `${plural(untracedPasses?.length ?? 0, 'test')} passed and left no trace`;
  const suite = report.suite && overviewOf(report);
  const blocks = [
    runs.length === 0
      ? `## ${passes}`
      : `## ${STATUS_WORDS[shownOutcomeOf(leadingRun(runs)!)]}: ${plural(runs.length, 'run')} (${describeOutcomes(runs)})`,
    runs.length > 0 && untracedPasses && `Besides these, ${passes}.`,
    ...(suite ? [proseWithCode(headlineOfSuite(suite, report.complete)), ...suiteBlocks(suite)] : []),
    baseline?.status === 'read' &&
      !(suite && report.history) &&
      `Against the baseline: ${describeTrends(report)}.`,
    countOutcomeOnly(report) > 0 && describeBaseline(report),
    completenessLine(report),
    ...warningBlocks(report),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function section(title: string, lines: readonly string[]): Entry[] {
  if (lines.length === 0) return [];
  return [{ text: `\n### ${title}\n\n` }, ...lines.map((line) => ({ text: `- ${line}\n`, isDetail: true }))];
}

function causeEntries({ cause, shownAs, runs }: CauseGroup, files: SummaryOptions['files']): Entry[] {
  const { advice } = verdictOfRun(runs[0]!);
  const isShared = advice !== undefined && runs.every((run) => run.diagnosis?.advice === advice);
  const blocks = [
    `### ${STATUS_WORDS[shownAs]}: ${plural(runs.length, 'run')}`,
    prose(cause),
    ...(isShared ? [proseWithCommands(advice)] : []),
  ];
  return [
    { text: `\n${blocks.join('\n\n')}\n\n` },
    ...runs.map((run) => ({ text: runLines(run, cause, files), isDetail: true })),
  ];
}

function runLines(run: Run, cause: string, files: SummaryOptions['files']): string {
  const { comparison, test } = run;
  const { headline, remarks } = verdictOfRun(run);
  const { names, more } = failedChecksOf(test);
  const trend = comparison && describeTrendOfRun(run, comparison);
  const beside = besideTest(run);
  const details = [
    !headline.isBare && !cause.startsWith(headline.text.replace(/\.$/, '')) && said(headline),
    names.length > 0 && `Failed: ${names.map(code).join(', ')}${more > 0 ? ` and ${more} more` : ''}`,
    beside && !cause.includes(beside) && prose(beside),
    ...remarks.filter((remark) => isWorthListing(remark, cause)).map(remarkText),
    ...(comparison?.good ? comparisonLines(comparison) : []),
  ].filter(Boolean);
  return [`- ${trend ? `**${trend}:** ` : ''}${nameOf(run, files)}`, ...details.map((line) => `  - ${line}`)]
    .map((line) => `${line}\n`)
    .join('');
}

function comparisonLines(comparison: Comparison): string[] {
  const divergence = proseWithCommands(describeDivergence(comparison));
  return [
    ...describeResults(comparison).map(prose),
    comparison.divergence ? `First divergence: ${divergence}` : `${divergence}.`,
    prose([describeProvenance(comparison), ...comparisonCaveats(comparison)].join(' ')),
  ];
}

function fixedLines({ runs, baseline }: Report, files: SummaryOptions['files']): string[] {
  const line = (name: string, finding: string | undefined): string =>
    `**${TREND_WORDS.fixed}:** ${name}${finding ? `, which was: ${prose(finding)}` : ''}`;
  return [
    ...runs
      .filter((run) => isShownAs('fixed', run) && !needsAttention(run))
      .map((run) => line(nameOf(run, files), run.comparison?.good?.finding)),
    ...(baseline?.fixed ?? []).map(({ title, finding }) => line(code(title), finding)),
  ].sort(compareText);
}

function nameOf(run: Run, files: SummaryOptions['files']): string {
  const file = files.get(run.id);
  const name = code(nameOfRun(run));
  return file === undefined ? name : `${name} in ${code(file)}`;
}
