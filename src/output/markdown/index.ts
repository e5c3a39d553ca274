import { leadingRun } from '../../model/outcome.ts';
import { outline } from '../../model/outline.ts';
import type { Report, Run } from '../../model/report.ts';
import { formatTime, plural } from '../../model/units.ts';
import {
  CONTENT_WARNING,
  describeCompleteness,
  describeDecision,
  describeLocation,
  describeOutcomes,
  describeRedaction,
  describeSize,
  headlineOf,
  runFacts,
  sourceRemarks,
  STATUS_WORDS,
} from '../../model/wording.ts';
import { VERSION } from '../../version.ts';
import type { Stack } from '../instructions/stacks.ts';
import { stepLines } from '../step-lines.ts';
import { boundedList, diagnosisBlocks, evidenceBlocks, factList, list } from './diagnosis.ts';
import { code, codeBlock, prose, proseWithCommands } from './escape.ts';
import { instructionBlocks } from './instructions.ts';

/** GitHub takes 65,536 characters in a comment. */
const COMMENT_CHARACTERS = 65_000;
const ROOM_FOR_CUT_NOTICE = 200;
const SHOWN = { problems: 10, leadingSteps: 80, otherRuns: 20, otherSteps: 20, decisions: 20 };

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
      ...diagnosisBlocks(run),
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

function warningBlocks({ redaction }: Report): string[] {
  return redaction.contentIncluded ? [`> **Warning:** ${CONTENT_WARNING}`] : [];
}

function completenessBlocks(report: Report): string[] {
  const remarks = [
    ...report.sources.flatMap(({ path, problems }) =>
      problems.map(({ line, message }) => `${code(describeLocation({ path, line }))}: ${prose(message)}`),
    ),
    ...report.sources.flatMap((source) =>
      sourceRemarks(source).map((remark) => `${code(source.path)}: ${prose(remark)}`),
    ),
  ];
  const sentence = describeCompleteness(report);
  return [report.complete ? sentence : `**${sentence}**`, boundedList(remarks, SHOWN.problems)];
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
        ...stepsBlocks(run, SHOWN.otherSteps),
      ];
    }),
    runs.length > shown.length ? `${plural(runs.length - shown.length, 'more run')} not shown.` : '',
  ];
}

function footer(report: Report): string {
  const { masked, withheld } = describeRedaction(report);
  const omitted = report.redaction.messagesOmitted ? ' Error text was left out.' : '';
  return `---\n\nMade by render-trace-report ${VERSION}. Withheld: ${prose(withheld)}. Masked: ${prose(masked)}.${omitted} Masking is best effort.\n`;
}

/** Blocks come most important first. One that does not fit is left out whole, so no fence stays open. */
function fit(blocks: string[], ending: string): string {
  let room = COMMENT_CHARACTERS - ending.length - ROOM_FOR_CUT_NOTICE;
  let cut = 0;
  const kept: string[] = [];
  for (const block of blocks.filter(Boolean)) {
    const size = block.length + '\n\n'.length;
    if (size > room) {
      cut += size;
    } else {
      kept.push(block);
      room -= size;
    }
  }
  if (cut > 0)
    kept.push(`**Cut to fit a comment:** ${plural(cut, 'character')} are only in the HTML report.`);
  return [...kept, ending].join('\n\n');
}
