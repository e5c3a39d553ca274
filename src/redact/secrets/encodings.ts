/* Looks through one layer of encoding, and maps what `scan` finds there back to the encoded text. */
import type { Hint } from './hints.ts';
import type { Span } from '../span.ts';

type Run = { start: number; run: string };
type Scan = (text: string) => Span[];

const ESCAPE = /%[2-7][\dA-Fa-f]|%0[9AaDd]|\\u[\dA-Fa-f]{4}|\\x[\dA-Fa-f]{2}|\\["'\\/nrt]/g;
const WHITESPACE_ESCAPES: Record<string, string> = { n: '\n', r: '\n', t: '\t' };
/** The lookbehind spares a second try from each letter of a short word. */
const BASE64_RUN = /(?<![\w+/-])[\w+/-]{16}[\w+/-]*={0,2}/g;
const BASE64_SEGMENT = /(?<![A-Za-z\d])[A-Za-z\d]{16}[A-Za-z\d]*={0,2}/g;
const BINARY = /[^\t\n\r -~\xa0-\ufffc]/;

/** Base64 of text always has a capital letter, which spares hashes and UUIDs. */
export const ENCODING_HINTS: readonly Hint[] = [['%', '\\'], /[A-Z][\w+/-]{7}/];

/** Percent-encoding, and the backslash escapes of a JSON string inside a string. */
export function findInEscapes(text: string, scan: Scan): Span[] {
  if (text.search(ESCAPE) < 0) return [];
  const decoded = text.replace(ESCAPE, unescapeOne);
  const spans = scan(decoded);
  if (spans.length === 0) return spans;

  const offsets = encodedOffsets(text, decoded.length);
  return spans.map((span) => ({
    ...span,
    start: offsets[span.start]!,
    end: offsets[span.end]!,
    decoded: span.decoded ?? decoded.slice(span.start, span.end),
  }));
}

/** Each find covers the whole run. */
export function findInBase64(text: string, scan: Scan): Span[] {
  const spans: Span[] = [];
  const decodedStarts = new Set<number>();
  for (const { start, run } of base64Runs(text)) {
    if (decodedStarts.has(start)) continue;
    // A run that was cut short can end inside a character.
    const decoded = Buffer.from(run, 'base64')
      .toString()
      .replace(/\ufffd$/, '');
    if (BINARY.test(decoded)) continue;
    decodedStarts.add(start);
    for (const span of scan(decoded)) {
      const secret = span.decoded ?? decoded.slice(span.start, span.end);
      spans.push({ ...span, start, end: start + run.length, decoded: secret });
    }
  }
  return spans;
}

/** The whole runs, then those that are one segment of a path or name. */
function base64Runs(text: string): Run[] {
  const runs = runsWithCapital(text, BASE64_RUN, 0);
  const segments = runs.flatMap(({ start, run }) => runsWithCapital(run, BASE64_SEGMENT, start));
  return runs.concat(segments);
}

function runsWithCapital(text: string, pattern: RegExp, offset: number): Run[] {
  const runs: Run[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text))
    if (/[A-Z]/.test(match[0])) runs.push({ start: offset + match.index, run: match[0] });
  return runs;
}

/** The forms in which a known value may be quoted. */
export function encodedForms(value: string): string[] {
  if (/^[\w.-]*$/.test(value)) return [value];
  return [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())];
}

function unescapeOne(escape: string): string {
  if (escape.length === 2) return WHITESPACE_ESCAPES[escape[1]!] ?? escape[1]!;
  return String.fromCharCode(parseInt(escape.slice(escape.startsWith('%') ? 1 : 2), 16));
}

/** For each position in the decoded text, its position in `text`. */
function encodedOffsets(text: string, decodedLength: number): Int32Array {
  const offsets = new Int32Array(decodedLength + 1);
  let position = 0;
  let shift = 0;
  for (const match of text.matchAll(ESCAPE)) {
    for (; position + shift <= match.index; position++) offsets[position] = position + shift;
    shift += match[0].length - 1;
  }
  for (; position <= decodedLength; position++) offsets[position] = position + shift;
  return offsets;
}
