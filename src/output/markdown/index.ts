import { describeDivergence, describeTrend } from '../wording/comparison.ts';
import { leadingRun } from '../../report/outcome.ts';
import { outline } from '../../report/outline.ts';
import { hasStory } from '../../report/story/moments.ts';
import type { Report, Run } from '../../model/report.ts';
import { formatTime, plural } from '../../common/units.ts';
import {
  describeDecision,
  describeOutcomes,
  describeSize,
  nameOfRun,
  runFacts,
  STATUS_WORDS,
} from '../wording/report.ts';
import {
  besideTest,
  describeBlindSpots,
  otherProblemsOf,
  verdictOfReport,
  verdictOfRun,
} from '../wording/verdict.ts';
import { endingOfTrace, findingsOf, worstFirst } from '../../report/shown-outcome.ts';
import { opensOnSuite, overviewOf } from '../../suite/summary/index.ts';
import { firstToLookAt } from '../wording/suite.ts';
import type { Stack } from '../instructions/stacks.ts';
import { stepLines } from '../step-lines.ts';
import { comparisonBlocks } from './comparison.ts';
import { diagnosisBlocks, evidenceBlocks, factList } from './diagnosis.ts';
import { baselineBlocks, completenessBlocks, fit, footer, warningBlocks } from './document.ts';
import { code, codeBlock, prose, proseWithCode, proseWithCommands } from './escape.ts';
import { instructionBlocks } from './instructions.ts';
import { boundedList, list } from './lists.ts';
import { changesBlocks, storyBlock } from './story.ts';
import { headedSuiteBlocks } from './suite.ts';
import { remarkText, said, verdictBlocks } from './verdict.ts';

const SHOWN = {
  comparedRows: 30,
  leading: { steps: 80, story: 20 },
  other: { steps: 20, story: 8 },
  otherRuns: 20,
  decisions: 20,
};

export function toMarkdown(report: Report, stacks: Stack[] = []): string {
  const suite = opensOnSuite(report) ? overviewOf(report) : undefined;
  const first = suite && firstToLookAt(suite)?.run;
  const run = first ?? leadingRun(report.runs);
  const instructions = report.instructions ? instructionBlocks(report.instructions, stacks) : [];
  if (!run) {
    const [heading = '', ...rest] = [
      ...(suite ? headedSuiteBlocks(suite, report.complete) : []),
      ...instructions,
    ];
    return fit([heading, ...warningBlocks(report), ...rest], footer(report));
  }
  // A story is short and explains the evidence, so it comes first. A list of steps is neither.
  const isStory = hasStory(run);
  const told = [
    `### ${isStory ? 'Story' : 'Steps'} (${describeSize(run)})`,
    ...stepsBlocks(run, SHOWN.leading),
    ...changesBlocks(run),
  ];
  return fit(
    [
      ...(suite
        ? [
            ...headedSuiteBlocks(suite, report.complete),
            `**${first ? 'Look first at' : 'One of the runs'}:** ${code(nameOfRun(run))}`,
          ]
        : []),
      ...verdictBlocks(run, suite ? verdictOfRun(run) : verdictOfReport(report, run)),
      ...warningBlocks(report),
      factList(runFacts(run)),
      prose(describeBlindSpots(run) ?? ''),
      ...otherProblemsBlocks(report, run),
      ...completenessBlocks(report),
      ...testBlocks(run),
      ...(isStory ? told : []),
      ...diagnosisBlocks(run),
      ...baselineBlocks(report),
      ...trendBlocks(run),
      ...(isStory ? [] : told),
      ...notesBlocks(run),
      ...run.evidence.flatMap(evidenceBlocks),
      ...otherRunsBlocks(report.runs.filter((other) => other !== run)),
      ...instructions,
    ],
    footer(report),
  );
}

function otherProblemsBlocks({ runs }: Report, leading: Run): string[] {
  const { first, more } = otherProblemsOf(runs, leading);
  if (first.length === 0) return [];
  return [
    `**Problems in ${plural(first.length + more, 'other run')}${more > 0 ? ', among them' : ''}:**`,
    list(first.map(({ name, problem }) => `${code(name)}: ${proseWithCode(problem.finding)}`)),
  ];
}

function notesBlocks(run: Run): string[] {
  const notes = findingsOf(run, 'note').map(({ finding }) => proseWithCode(finding));
  return notes.length > 0 ? ['### Worth noticing', list(notes)] : [];
}

/** A harness's verdict is told in the headline and below it. */
function testBlocks(run: Run): string[] {
  const { test, trial } = run;
  if (!test || trial) return [];
  const { name, suite, status, message, trace } = test;
  return [
    `### Test ${status}`,
    [suite, name].flatMap((part) => (part ? code(part) : [])).join(' › '),
    message ? codeBlock(message) : '',
    trace
      ? `The trace itself: ${STATUS_WORDS[trace.outcome]}${trace.finding ? `. ${prose(endingOfTrace(run)!)}` : '.'}`
      : 'No trace was found for it.',
  ];
}

function trendBlocks({ comparison }: Run): string[] {
  return comparison
    ? [
        `### Since the baseline: ${describeTrend(comparison)}`,
        ...comparisonBlocks(comparison, SHOWN.comparedRows),
      ]
    : [];
}

function stepsBlocks(run: Run, limits: { steps: number; story: number }): string[] {
  const decisions = run.decisions.map((decision) => `Decision: ${prose(describeDecision(decision))}`);
  const steps = hasStory(run)
    ? storyBlock(run, limits.story)
    : run.steps.length > 0 && codeBlock(stepLines(outline(run, limits.steps)).join('\n'));
  return [steps || '', boundedList(decisions, SHOWN.decisions)];
}

function otherRunsBlocks(runs: Run[]): string[] {
  if (runs.length === 0) return [];
  const shown = worstFirst(runs).slice(0, SHOWN.otherRuns);
  return [
    `### ${plural(runs.length, 'other run')} (${describeOutcomes(runs)})`,
    ...shown.flatMap((run) => {
      const about = [
        run.actor && `by ${prose(run.actor)}`,
        run.start !== undefined && formatTime(run.start),
        code(run.id),
      ];
      const { shownAs, headline, advice, remarks } = verdictOfRun(run);
      return [
        [`**${STATUS_WORDS[shownAs]}** ${code(nameOfRun(run))}`, ...about.filter(Boolean)].join(' · '),
        headline.isBare ? '' : said(headline),
        advice ? proseWithCommands(advice) : '',
        prose(besideTest(run) ?? ''),
        ...remarks.map(remarkText),
        run.comparison
          ? `**${describeTrend(run.comparison)}.** ${proseWithCommands(describeDivergence(run.comparison))}.`
          : '',
        ...stepsBlocks(run, SHOWN.other),
      ];
    }),
    runs.length > shown.length ? `${plural(runs.length - shown.length, 'more run')} not shown.` : '',
  ];
}
