import { toOneLine } from './clean.ts';
import { cutEnd, cutMiddle } from './cut.ts';
import { errorLineIndex } from './error-line.ts';
import { cutNote, isCutNote } from './marks.ts';
import { diffRanges, withMatcherValues } from './matcher-errors.ts';

const EXCERPT_LINES = 5;
const LINES_BEFORE_ERROR = 1;
const MOST_CUTS = 3;
const LINE_LIMIT = 500;
const HEADLINE_LIMIT = 200;
const PYTEST_MARK = /^E {3,}/;
/** A colon, or the opening of a YAML block. */
const GOES_ON_BELOW = /:(?: \|-)?$/;

/** A few lines around the one that names the error, or else the last ones. An excerpt is its own excerpt. */
export function excerpt(message: string): string {
  const lines = message
    .trim()
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
  return (isShort(lines) ? lines : aroundError(lines)).map((line) => cutMiddle(line, LINE_LIMIT)).join('\n');
}

/** Both arguments are already masked. */
export function headlineOf(finding: string, message = ''): string {
  const line = toOneLine(tellingLine(message)).trim();
  return finding.includes(line.replace(/\.$/, ''))
    ? `${finding}.`
    : `${finding}: ${cutEnd(line, HEADLINE_LIMIT)}`;
}

function isShort(lines: readonly string[]): boolean {
  return (
    lines.length <= EXCERPT_LINES + MOST_CUTS &&
    lines.filter((line) => !isCutNote(line)).length <= EXCERPT_LINES
  );
}

function aroundError(lines: readonly string[]): string[] {
  const error = errorLineIndex(lines) ?? lines.length;
  const start = Math.max(0, Math.min(error - LINES_BEFORE_ERROR, lines.length - EXCERPT_LINES));
  const kept: string[] = [];
  let next = 0;
  for (const range of diffRanges(lines, error) ?? [{ start, end: start + EXCERPT_LINES }]) {
    kept.push(...noteOfCut(range.start - next), ...lines.slice(range.start, range.end));
    next = range.end;
  }
  return [...kept, ...noteOfCut(lines.length - next)];
}

function noteOfCut(lineCount: number): string[] {
  return lineCount > 0 ? [cutNote(lineCount, 'line')] : [];
}

function tellingLine(message: string): string {
  const allLines = message.split('\n');
  const lines = allLines.filter((line) => /[\p{L}\p{N}]/u.test(line) && !isCutNote(line));
  const hasItsStart = !isCutNote(allLines[0]!);
  const index = errorLineIndex(lines) ?? (hasItsStart ? 0 : -1);
  const [line = '', ...later] = lines.slice(index).map((each) => each.trim());
  return withMatcherValues(line, later) ?? withContinuation(line, later);
}

function withContinuation(line: string, later: readonly string[]): string {
  let whole = line.replace(PYTEST_MARK, '');
  for (const next of later) {
    if (!GOES_ON_BELOW.test(whole)) break;
    whole = `${whole.replace(GOES_ON_BELOW, ':')} ${next}`;
  }
  return whole;
}
