/* Jest and Playwright name only the matcher in an error's line, and give its values or their diff below. */
import type { Range } from './span.ts';

const MATCHER_CALL = /^(?:Error: )?(expect\([\w.()]{1,60}\)\.[^/]{1,120}?)(?: \/\/ .*| failed)?$/;
const VALUE = /^(?:Locator|Expected|Received)[\w ]{0,30}: +\S/;
const DIFF_HEADING = /^\s*- Expected\b.*\n\s*\+ Received\b/;
const CHANGED_LINE = /^\s*[-+] /;
const CHANGES_KEPT = 2;

/** For a headline. All the lines are trimmed. */
export function withMatcherValues(line: string, later: readonly string[]): string | undefined {
  const call = MATCHER_CALL.exec(line)?.[1];
  const end = later.findIndex((each) => !VALUE.test(each));
  const values = (end < 0 ? later : later.slice(0, end)).map((value) => value.replace(/: +/, ': '));
  return call && values.length > 0 ? [call, ...values].join('; ') : undefined;
}

/** For an excerpt: the error's line and the diff's heading, then its first change, which may lie far below. */
export function diffRanges(lines: readonly string[], errorIndex: number): Range[] | undefined {
  const body = errorIndex + 3;
  if (!DIFF_HEADING.test(lines.slice(errorIndex + 1, body).join('\n'))) return undefined;
  const change = lines.findIndex((line, index) => index >= body && CHANGED_LINE.test(line));
  if (change < 0) return undefined;
  return [
    { start: errorIndex, end: body },
    { start: change, end: change + CHANGES_KEPT },
  ];
}
