/* The parts that a report, a diff and the summary of `ci` have in common. */
import { describeBaseline } from '../wording/comparison.ts';
import type { Problem, Report } from '../../model/report.ts';
import { plural } from '../../common/units.ts';
import {
  CONTENT_WARNING,
  describeCompleteness,
  describeLocation,
  describeRedaction,
  sourceRemarks,
} from '../wording/report.ts';
import { VERSION } from '../../version.ts';
import { inertInLog } from '../log-text.ts';
import { code, prose } from './escape.ts';
import { boundedList } from './lists.ts';

/** GitHub takes 65,536 characters in a comment. */
const COMMENT_CHARACTERS = 65_000;
const ROOM_FOR_CUT_NOTICE = 200;
const PROBLEMS_SHOWN = 10;

export function baselineBlocks(report: Report): string[] {
  const caveat = describeBaseline(report);
  return caveat ? [`**${caveat}**`] : [];
}

export function warningBlocks({ redaction }: Report): string[] {
  return redaction.contentIncluded ? [`> **Warning:** ${CONTENT_WARNING}`] : [];
}

export function completenessBlocks(report: Report): string[] {
  const remarks = report.sources.flatMap((source) =>
    sourceRemarks(source).map((remark) => `${code(source.path)}: ${prose(remark)}`),
  );
  return [completenessLine(report), boundedList([...problemItems(report), ...remarks], PROBLEMS_SHOWN)];
}

export function completenessLine(report: Report): string {
  const sentence = describeCompleteness(report);
  return report.complete ? sentence : `**${sentence}**`;
}

export function problemItems(
  { sources }: Report,
  isListed: (problem: Problem) => boolean = () => true,
): string[] {
  return sources.flatMap(({ path, problems }) =>
    problems
      .filter(isListed)
      .map(({ line, message }) => `${code(describeLocation({ path, line }))}: ${prose(message)}`),
  );
}

export function footer(report: Report): string {
  const { masked, withheld } = describeRedaction(report);
  const omitted = report.redaction.messagesOmitted ? ' Error text was left out.' : '';
  return `---\n\nMade by render-trace-report ${VERSION}. Withheld: ${prose(withheld)}. Masked: ${prose(masked)}.${omitted} Masking is best effort.\n`;
}

/**
 * Blocks come most important first. One that does not fit is left out whole, so no fence stays open. The
 * document is often printed in a CI log, so it holds no command for one.
 */
export function fit(blocks: string[], ending: string, theRest = 'in the HTML report'): string {
  let room = COMMENT_CHARACTERS - ending.length - ROOM_FOR_CUT_NOTICE;
  let cut = 0;
  const kept: string[] = [];
  for (const block of blocks.filter(Boolean).map(inertInLog)) {
    const size = block.length + '\n\n'.length;
    if (size > room) {
      cut += size;
    } else {
      kept.push(block);
      room -= size;
    }
  }
  if (cut > 0) kept.push(`**Cut to fit a comment:** ${plural(cut, 'character')} are only ${theRest}.`);
  return [...kept, ending].join('\n\n');
}
