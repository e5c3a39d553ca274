/* Messages that are errors by their field: an exception's, an API's, a failed test's. */
import { recognise } from '../diagnose/diagnostics/index.ts';
import { describeError } from '../output/wording/errors.ts';
import { toOneLine } from './clean.ts';
import { cutEnd, cutMiddle } from './cut.ts';
import { cutNote, isCutNote } from './marks.ts';

const EXCERPT_LINES = 5;
const MOST_CUTS = 3;
const LINE_LIMIT = 500;
const HEADLINE_LIMIT = 200;
/** As in "Command failed: npm test", above the command's output. */
const INTRODUCTION = /\b(?:[Cc]ommand|[Pp]rocess|[Ss]cript)\b.{0,200} (?:failed|exited|returned non-zero)\b/;
const WORDED = / \(\S+\.\w+(?::\d+)?\)$/;
const STACK_FRAME = /^\s+at \S/;

/** A long message holds a stack or a command's output, and gives way to its diagnostics. An excerpt is its own excerpt. */
export function excerpt(message: string): string {
  const lines = message
    .trim()
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
  return (isShort(lines) ? lines : shortened(message, lines))
    .map((line) => cutMiddle(line, LINE_LIMIT))
    .join('\n');
}

/** Both arguments are already masked. */
export function headlineOf(finding: string, message = ''): string {
  const line = lineAfter(finding, message);
  return line === undefined ? `${finding}.` : `${finding}: ${line}`;
}

/** The one line of `message` that says most, unless `finding` says it already. */
export function lineAfter(finding: string, message = ''): string | undefined {
  const line = toOneLine(tellingLine(message)).trim();
  return finding.includes(line.replace(/\.$/, '')) ? undefined : cutEnd(line, HEADLINE_LIMIT);
}

function isShort(lines: readonly string[]): boolean {
  return (
    lines.length <= EXCERPT_LINES + MOST_CUTS &&
    lines.filter((line) => !isCutNote(line)).length <= EXCERPT_LINES
  );
}

function shortened(message: string, lines: readonly string[]): string[] {
  const { errors, rest } = recognise(message);
  const first = lines[0]!;
  if (errors.length > 0) {
    const introduction =
      INTRODUCTION.test(first) && rest.includes(first) ? `${first.replace(/[.:]$/, '')}: ` : '';
    return errors
      .slice(0, EXCERPT_LINES)
      .map((error, index) => (index === 0 ? introduction : '') + describeError(error));
  }
  const start = lines
    .slice(0, INTRODUCTION.test(first) ? 1 : EXCERPT_LINES)
    .filter((line) => !STACK_FRAME.test(line));
  return [...start, cutNote(lines.length - start.length, 'line')];
}

function tellingLine(message: string): string {
  const [first = '', ...later] = message
    .split('\n')
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !isCutNote(line));
  if (later.length === 0) return first;
  const { errors, rest } = recognise(message);
  const [error] = errors;
  // The first of a step's worded errors is its most telling, though only a later one may be recognised again.
  const isFirstWorded = WORDED.test(first) && rest.includes(first);
  if (error && !isFirstWorded) return describeError(error);
  return first.endsWith(':') ? `${first} ${later[0]!.trim()}` : first;
}
