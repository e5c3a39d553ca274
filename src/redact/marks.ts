/* Marks stand for removed text: our markers, upstream's, and notes of a cut. They are never masked or split. */
import { markerPattern } from '../report/markers.ts';
import { plural } from '../common/units.ts';
import { MARKER_KINDS, type MarkerKind, type Range, type Span } from './span.ts';

export const CUT = '[…]';

/** Takes a mark's place during a scan. Cleaned text never holds it. */
export const BLANK = '\0';

// Every part is a closed set, so that no secret can pass by dressing as a mark.
const MARKER = markerPattern(MARKER_KINDS);
const UPSTREAM_MARKER = /<redacted>|\[redacted(?:[-_](?:key|email|jwt|token|secret|cookie|storage|card))?\]/;
const CUT_NOTE = /\[…(?: [\d,]{1,11} (?:line|character)s? cut)?\]/;
const MARK = new RegExp([MARKER, UPSTREAM_MARKER, CUT_NOTE].map((part) => part.source).join('|'), 'gi');
const WHOLE_CUT_NOTE = new RegExp(`^${CUT_NOTE.source}$`);
const MARK_HINT = /[[<](?:redacted|…)/i;
const LONGEST_MARK = 40;

export function cutNote(count: number, unit: 'line' | 'character'): string {
  return `[… ${plural(count, unit)} cut]`;
}

export function isCutNote(text: string): boolean {
  return WHOLE_CUT_NOTE.test(text);
}

export function formatMarker(kind: MarkerKind, number: number): string {
  return `[redacted:${kind}#${number}]`;
}

export interface Marker {
  kind: MarkerKind;
  number: number;
}

export function markersIn(text: string): Marker[] {
  if (!text.includes('[redacted:')) return [];
  return Array.from(text.matchAll(MARKER), (match) => ({
    kind: match[1] as MarkerKind,
    number: Number(match[2]),
  }));
}

export function renumberMarkers(
  text: string,
  numberFor: (kind: MarkerKind, number: number) => number,
): string {
  if (!text.includes('[redacted:')) return text;
  return text.replace(MARKER, (_, kind: MarkerKind, number: string) =>
    formatMarker(kind, numberFor(kind, Number(number))),
  );
}

/** Keeps every offset. */
export function blankMarks(text: string): string {
  return MARK_HINT.test(text) ? text.replace(MARK, (mark) => BLANK.repeat(mark.length)) : text;
}

/** The mark that a cut at `index` would split. */
export function markAround(text: string, index: number): Range | undefined {
  const offset = Math.max(0, index - LONGEST_MARK);
  for (const match of text.slice(offset, index + LONGEST_MARK).matchAll(MARK)) {
    const start = offset + match.index;
    const end = start + match[0].length;
    if (start < index && index < end) return { start, end };
  }
  return undefined;
}

/** Takes the marks out of `spans`. What is left beside a mark counts only if it has a letter or digit. */
export function outsideMarks(text: string, spans: Span[]): Span[] {
  const blanked = spans.length > 0 ? blankMarks(text) : text;
  if (blanked === text) return spans;
  return spans.flatMap((span): Span[] => {
    const covered = blanked.slice(span.start, span.end);
    if (!covered.includes(BLANK)) return [span];
    return Array.from(covered.matchAll(/[^\0]+/g))
      .filter((piece) => /[\p{L}\p{N}]/u.test(piece[0]))
      .map((piece) => {
        const start = span.start + piece.index;
        return { start, end: start + piece[0].length, kind: span.kind };
      });
  });
}
