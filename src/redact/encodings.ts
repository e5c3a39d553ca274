/* Looks through one layer of encoding, and maps what `scan` finds there back to the encoded text. */
import type { Hint } from './hints.ts';
import type { Span } from './span.ts';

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
    if (decodedStarts.has(start) || !/[A-Z]/.test(run)) continue;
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
function base64Runs(text: string): { start: number; run: string }[] {
  const runs = Array.from(text.matchAll(BASE64_RUN), ({ index, 0: run }) => ({ start: index, run }));
  const segments = runs
    .filter(({ run }) => /[A-Z]/.test(run))
    .flatMap(({ start, run }) =>
      Array.from(run.matchAll(BASE64_SEGMENT), (match) => ({ start: start + match.index, run: match[0] })),
    );
  return runs.concat(segments);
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
