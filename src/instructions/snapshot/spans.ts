// Cuts a file into the blocks that people debug.
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import type { SpanBounds, SpanKind } from '../../model/snapshot.ts';
import { MAX_PARSED_LINES } from './limits.ts';

/** Only the block structure is wanted from the parser. */
const BLOCKS_ONLY = {
  disable: {
    // prettier-ignore
    null: ['attention', 'autolink', 'characterEscape', 'characterReference', 'codeText', 'definition',
      'hardBreakEscape', 'htmlText', 'labelEnd', 'labelStartImage', 'labelStartLink'],
  },
};
/** A line's markers, and the first character that shows the rest to be prose. */
const DECIDING_PART = /^[\s>*+\-\d.)#|]*(?:[^\s>*+\-\d.)#|`~<=_]|`[^`])/;
const HTML_BLOCK_END = /-->|\?>|\]\]>|<\/(?:script|pre|style|textarea)>/i;
const MAX_MARKER_LENGTH = 100;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s>|:-]+$/;

/** `frontMatterEnd` is the last line of the front matter, or 0. */
export function markdownSpans(lines: readonly string[], frontMatterEnd: number): SpanBounds[] {
  const spans: SpanBounds[] = [];
  if (frontMatterEnd > 0) spans.push({ kind: 'front matter', lineStart: 1, lineEnd: frontMatterEnd });
  if (lines.length > MAX_PARSED_LINES) return [...spans, ...roughSpans(lines, frontMatterEnd)];

  const outline = lines.map((line, index) => (index < frontMatterEnd ? '' : shorten(line))).join('\n');
  const visit = (node: Nodes, itemStart?: number): void => {
    const { start, end } = node.position!;
    if (
      node.type === 'root' ||
      node.type === 'list' ||
      node.type === 'blockquote' ||
      node.type === 'listItem'
    ) {
      const item = node.type === 'listItem' ? start.line : undefined;
      node.children.forEach((child, index) => visit(child, index === 0 ? item : undefined));
      return;
    }
    const bounds = { lineStart: Math.max(start.line, (spans.at(-1)?.lineEnd ?? 0) + 1), lineEnd: end.line };
    while (bounds.lineEnd > bounds.lineStart && isBlank(lines[bounds.lineEnd - 1]!)) bounds.lineEnd--;
    if (bounds.lineStart > bounds.lineEnd) return;

    if (node.type === 'heading') spans.push({ kind: 'heading', ...bounds, depth: node.depth });
    else if (node.type === 'code') spans.push({ kind: 'code', ...bounds });
    else if (node.type === 'html') spans.push(...htmlSpans(lines, bounds));
    else if (node.type === 'paragraph')
      spans.push(...proseSpans(lines, bounds, itemStart ? 'item' : 'paragraph'));
  };
  visit(fromMarkdown(outline, { extensions: [BLOCKS_ONLY] }));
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

type Bounds = Pick<SpanBounds, 'lineStart' | 'lineEnd'>;

function isBlank(line: string): boolean {
  return line.trim() === '';
}

/** The parser's time goes by the character, and only the start of a line decides its block. */
function shorten(line: string): string {
  const start = DECIDING_PART.exec(line)?.[0];
  if (start === undefined) return /^[\s>*+\-\d.)]{100}/.test(line) ? line.slice(0, MAX_MARKER_LENGTH) : line;
  return start.slice(0, MAX_MARKER_LENGTH) + (HTML_BLOCK_END.exec(line)?.[0] ?? '');
}

/** The parser's table extension is slow, and a table is a paragraph with a rule under its first row. */
function proseSpans(lines: readonly string[], { lineStart, lineEnd }: Bounds, kind: SpanKind): SpanBounds[] {
  const offset = lines.slice(lineStart, lineEnd).findIndex((line) => TABLE_RULE.test(line));
  if (offset < 0) return [{ kind, lineStart, lineEnd }];
  const table: SpanBounds = { kind: 'table', lineStart: lineStart + offset, lineEnd };
  return offset === 0 ? [table] : [{ kind, lineStart, lineEnd: table.lineStart - 1 }, table];
}

/** A comment's span holds nothing else, so that an agent that strips comments strips all of it. */
function htmlSpans(lines: readonly string[], { lineStart, lineEnd }: Bounds): SpanBounds[] {
  const last = lines[lineEnd - 1]!;
  const opensComment = /^[^<]*<!--/.test(lines[lineStart - 1]!);
  if (!opensComment || !last.includes('-->')) return [{ kind: 'html', lineStart, lineEnd }];
  const rest = last.slice(last.indexOf('-->') + 3).replace(/<!--.*?-->/g, '');
  if (isBlank(rest)) return [{ kind: 'comment', lineStart, lineEnd }];
  const tail: SpanBounds = { kind: 'html', lineStart: lineEnd, lineEnd };
  return lineStart === lineEnd ? [tail] : [{ kind: 'comment', lineStart, lineEnd: lineEnd - 1 }, tail];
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
    return { ...span, kind };
  });
}
