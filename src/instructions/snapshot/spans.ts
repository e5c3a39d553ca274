// Cuts a file into the blocks that people debug.
import type { SpanBounds, SpanKind } from '../../model/snapshot.ts';
import { leafBlocks } from './blocks.ts';
import { MAX_NESTED_MARKERS, MAX_PARSED_LINES, MAX_SPANS } from '../limits.ts';

const OPENING_MARKERS = /^(?: {0,8}(?:>|[-*+] |\d{1,9}[.)] )){3,100}/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s>|:-]+$/;

/** `frontMatterEnd` is the last line of the front matter, or 0. */
export function markdownSpans(lines: readonly string[], frontMatterEnd: number): SpanBounds[] {
  const spans: SpanBounds[] = [];
  if (frontMatterEnd > 0) spans.push(hiddenSpan('front matter', lines, 1, frontMatterEnd));
  if (lines.length > MAX_PARSED_LINES || nestedMarkers(lines) > MAX_NESTED_MARKERS)
    return [...spans, ...roughSpans(lines, frontMatterEnd)];

  for (const block of leafBlocks(lines, frontMatterEnd)) {
    block.lineStart = Math.max(block.lineStart, (spans.at(-1)?.lineEnd ?? 0) + 1);
    while (block.lineEnd > block.lineStart && isBlank(lines[block.lineEnd - 1]!)) block.lineEnd--;
    if (block.lineStart > block.lineEnd) continue;

    if (block.kind === 'comment') spans.push(...commentSpans(lines, block));
    else if (block.kind === 'paragraph' || block.kind === 'item') spans.push(...proseSpans(lines, block));
    else spans.push(block);
  }
  return withGapsFilled(lines, spans);
}

/** Runs of lines that are not blank, from `first` to `last`. */
export function textSpans(lines: readonly string[], first = 1, last = lines.length): SpanBounds[] {
  const spans: SpanBounds[] = [];
  for (let line = first; line <= last; line++) {
    if (isBlank(lines[line - 1]!)) continue;
    const previous = spans.at(-1);
    if (previous?.lineEnd === line - 1) previous.lineEnd = line;
    else spans.push({ kind: 'text', lineStart: line, lineEnd: line });
  }
  return spans;
}

/** Every query and view pays for each span, so those past the limit become one. */
export function boundedSpans(spans: SpanBounds[]): SpanBounds[] {
  if (spans.length <= MAX_SPANS) return spans;
  const { lineStart } = spans[MAX_SPANS - 1]!;
  return [...spans.slice(0, MAX_SPANS - 1), { kind: 'text', lineStart, lineEnd: spans.at(-1)!.lineEnd }];
}

function nestedMarkers(lines: readonly string[]): number {
  let count = 0;
  for (const line of lines) {
    const markers = OPENING_MARKERS.exec(line)?.[0].match(/[>*+\-.)]/g);
    if (markers) count += markers.length - 2;
  }
  return count;
}

function isBlank(line: string): boolean {
  return line.trim() === '';
}

/** The parser's table extension is slow, and a table is a paragraph with a rule under its first row. */
function proseSpans(lines: readonly string[], { kind, lineStart, lineEnd }: SpanBounds): SpanBounds[] {
  const offset = lines.slice(lineStart, lineEnd).findIndex((line) => TABLE_RULE.test(line));
  if (offset < 0) return [{ kind, lineStart, lineEnd }];
  const table: SpanBounds = { kind: 'table', lineStart: lineStart + offset, lineEnd };
  return offset === 0 ? [table] : [{ kind, lineStart, lineEnd: table.lineStart - 1 }, table];
}

/** A comment's span holds nothing else, so that an agent that strips comments strips all of it. */
function commentSpans(lines: readonly string[], { lineStart, lineEnd }: SpanBounds): SpanBounds[] {
  const last = lines[lineEnd - 1]!;
  if (!last.includes('-->')) return [{ kind: 'html', lineStart, lineEnd }];
  const rest = last.slice(last.indexOf('-->') + 3).replace(/<!--.{0,1000}?-->/g, '');
  if (isBlank(rest)) return [hiddenSpan('comment', lines, lineStart, lineEnd)];
  const hiddenBytes = Buffer.byteLength(last) - Buffer.byteLength(rest);
  const tail: SpanBounds = { kind: 'html', lineStart: lineEnd, lineEnd, hiddenBytes };
  return lineStart === lineEnd ? [tail] : [hiddenSpan('comment', lines, lineStart, lineEnd - 1), tail];
}

/** The blank lines after it are removed with it. */
function hiddenSpan(
  kind: SpanKind,
  lines: readonly string[],
  lineStart: number,
  lineEnd: number,
): SpanBounds {
  let end = lineEnd;
  while (lines[end] === '') end++;
  const lineEnds = Math.min(end, lines.length - 1) - lineStart + 1;
  const hiddenBytes = Buffer.byteLength(lines.slice(lineStart - 1, end).join('')) + lineEnds;
  return { kind, lineStart, lineEnd, hiddenBytes };
}

/** Rules, empty items and bare `>` lines belong to no block. */
function withGapsFilled(lines: readonly string[], spans: readonly SpanBounds[]): SpanBounds[] {
  const filled = spans.flatMap((span, index) => [
    ...textSpans(lines, (spans[index - 1]?.lineEnd ?? 0) + 1, span.lineStart - 1),
    span,
  ]);
  return [...filled, ...textSpans(lines, (spans.at(-1)?.lineEnd ?? 0) + 1)];
}

function roughSpans(lines: readonly string[], frontMatterEnd: number): SpanBounds[] {
  let isInFence = false;
  return textSpans(lines, frontMatterEnd + 1).map((span) => {
    const own = lines.slice(span.lineStart - 1, span.lineEnd);
    const fences = own.filter((line) => /^\s*(?:```|~~~)/.test(line)).length;
    const kind = isInFence || fences > 0 ? 'code' : 'paragraph';
    if (fences % 2 === 1) isInFence = !isInFence;
    return { kind, lineStart: span.lineStart, lineEnd: span.lineEnd };
  });
}
