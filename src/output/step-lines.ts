import type { OutlineRow } from '../report/outline.ts';
import type { Step } from '../model/report.ts';
import {
  describeDuration,
  describeOmitted,
  describeTurnTokens,
  firstLine,
  lookOf,
  shortName,
  STATUS_WORDS,
  type Look,
} from './wording/report.ts';

const ICONS: Partial<Record<Look, string>> = {
  ok: '✓',
  flagged: '!',
  failed: '✗',
  refused: '⊘',
  held: '‖',
  unfinished: '…',
};
/** Past this, indenting would make the output grow with the square of the depth. */
const DEEPEST_INDENT = 24;

/** A step tree as plain text. `detailsOf` adds lines below a step. */
export function stepLines(rows: readonly OutlineRow[], detailsOf?: (step: Step) => string[]): string[] {
  return rows.flatMap((row) => {
    const indent = '  '.repeat(Math.min(row.depth, DEEPEST_INDENT));
    if ('omitted' in row) return `${indent}⋮ ${describeOmitted(row.omitted, 'step', row.failed)}`;
    const { step } = row;
    const remarks = [
      STATUS_WORDS[lookOf(step)].toLowerCase(),
      step.warning,
      describeDuration(step),
      describeTurnTokens(step),
      step.summary,
    ];
    if (row.depth > DEEPEST_INDENT) remarks.push(`depth ${row.depth}`);
    const details = [...messageLines(step), ...(detailsOf?.(step) ?? [])];
    return [
      `${indent}${ICONS[lookOf(step)]} ${shortName(step)}  (${remarks.filter(Boolean).join(', ')})`,
      ...details.map((line) => `${indent}  │ ${line}`),
    ];
  });
}

/** Each recognised error is one line. */
function messageLines({ message, errors }: Step): string[] {
  if (!message) return [];
  return errors ? message.split('\n').map(firstLine) : [firstLine(message)];
}
