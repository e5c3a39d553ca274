import { describeDivergence, TREND_WORDS } from '../wording/comparison.ts';
import { leadingRun } from '../../report/outcome.ts';
import { outline } from '../../report/outline.ts';
import type { Report, Run } from '../../model/report.ts';
import { formatTime, plural } from '../../common/units.ts';
import {
  describeDecision,
  describeOutcomes,
  describeSize,
  headlineOf,
  runFacts,
  STATUS_WORDS,
} from '../wording/report.ts';
import type { Stack } from '../instructions/stacks.ts';
import { stepLines } from '../step-lines.ts';
import { comparisonBlocks } from './comparison.ts';
import { diagnosisBlocks, evidenceBlocks, factList } from './diagnosis.ts';
import { baselineBlocks, completenessBlocks, fit, footer, warningBlocks } from './document.ts';
import { code, codeBlock, prose, proseWithCommands } from './escape.ts';
import { instructionBlocks } from './instructions.ts';
import { boundedList, list } from './lists.ts';

const SHOWN = { comparedRows: 30, leadingSteps: 80, otherRuns: 20, otherSteps: 20, decisions: 20 };

export function toMarkdown(report: Report, stacks: Stack[] = []): string {
  const run = leadingRun(report.runs);
  const instructions = report.instructions ? instructionBlocks(report.instructions, stacks) : [];
  if (!run) {
    const [heading = '', ...rest] = instructions;
    return fit([heading, ...warningBlocks(report), ...rest], footer(report));
  }
  return fit(
    [
      `## ${STATUS_WORDS[report.outcome]}: ${prose(headlineOf(report))}`,
      ...(run.diagnosis?.advice ? [proseWithCommands(run.diagnosis.advice)] : []),
      ...warningBlocks(report),
      factList(runFacts(run)),
      ...completenessBlocks(report),
      ...testBlocks(run),
      ...diagnosisBlocks(run),
      ...baselineBlocks(report),
      ...trendBlocks(run),
      ...(run.observations
        ? ['### Worth noticing', list(run.observations.map(({ finding }) => prose(finding)))]
        : []),
      `### Steps (${describeSize(run)})`,
      ...stepsBlocks(run, SHOWN.leadingSteps),
      ...run.evidence.flatMap(evidenceBlocks),
      ...otherRunsBlocks(report.runs.filter((other) => other !== run)),
      ...instructions,
    ],
    footer(report),
  );
}

function testBlocks({ test }: Run): string[] {
  if (!test) return [];
  const { name, suite, status, message, trace } = test;
  return [
    `### Test ${status}`,
    [suite, name].flatMap((part) => (part ? code(part) : [])).join(' › '),
    message ? codeBlock(message) : '',
    trace
      ? `The trace itself: ${STATUS_WORDS[trace.outcome]}${trace.finding ? `. ${prose(trace.finding)}` : ''}.`
      : 'No trace was found for it.',
  ];
}

function trendBlocks({ comparison }: Run): string[] {
  return comparison
    ? [
        `### Since the baseline: ${TREND_WORDS[comparison.status]}`,
        ...comparisonBlocks(comparison, SHOWN.comparedRows),
      ]
    : [];
}

function stepsBlocks(run: Run, limit: number): string[] {
  const decisions = run.decisions.map((decision) => `Decision: ${prose(describeDecision(decision))}`);
  const lines = stepLines(outline(run, limit));
  return [lines.length > 0 ? codeBlock(lines.join('\n')) : '', boundedList(decisions, SHOWN.decisions)];
}

function otherRunsBlocks(runs: Run[]): string[] {
  if (runs.length === 0) return [];
  const shown = [
    ...runs.filter((run) => run.outcome !== 'ok'),
    ...runs.filter((run) => run.outcome === 'ok'),
  ].slice(0, SHOWN.otherRuns);
  return [
    `### ${plural(runs.length, 'other run')} (${describeOutcomes(runs)})`,
    ...shown.flatMap((run) => {
      const about = [
        run.actor && `by ${prose(run.actor)}`,
        run.start !== undefined && formatTime(run.start),
        code(run.id),
      ];
      return [
        [`**${STATUS_WORDS[run.outcome]}** ${code(run.title)}`, ...about.filter(Boolean)].join(' · '),
        run.diagnosis ? prose(run.diagnosis.headline) : '',
        run.diagnosis?.advice ? proseWithCommands(run.diagnosis.advice) : '',
        run.comparison
          ? `**${TREND_WORDS[run.comparison.status]}.** ${proseWithCommands(describeDivergence(run.comparison))}.`
          : '',
        ...stepsBlocks(run, SHOWN.otherSteps),
      ];
    }),
    runs.length > shown.length ? `${plural(runs.length - shown.length, 'more run')} not shown.` : '',
  ];
}
