/*
 * The block structure of Markdown, from remark's parser. That parser takes about a second for 10,000 lines,
 * so it is given little: each line is cut to the part that decides its block, and the file is split where
 * no block can continue. The pieces then repeat ("# x", "- x"), and each distinct one is parsed once.
 */
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { oncePerKey } from '../../common/collections.ts';
import type { SpanBounds } from '../../model/snapshot.ts';

/** A line's markers, before the first character that shows the rest to be prose. */
const MARKERS = /^([\s>*+\-\d.)#|]*)(?:[^\s>*+\-\d.)#|`~<=_]|`[^`])/;
const HTML_BLOCK_END = /-->|\?>|\]\]>|<\/(?:script|pre|style|textarea)>/i;
const FENCE = /^(?:`{3,}(?![^`]*`)|~{3,})/;
const BULLET_OR_HEADING = /^(?:[-*+]|#{1,6}) +\S/;
const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)]) +\S/;
/** Bounds the depth of nested quotes and lists. */
const MAX_LINE_LENGTH = 100;
const MAX_REMEMBERED_PIECES = 5_000;

const parse = oncePerKey(parseOutline, String, MAX_REMEMBERED_PIECES);

/** The headings, paragraphs, items, code and HTML from the line after `skipped` on. A comment in a list or quote is plain HTML. */
export function leafBlocks(lines: readonly string[], skipped: number): SpanBounds[] {
  const blocks: SpanBounds[] = [];
  for (let start = skipped; start < lines.length;) {
    const fence = FENCE.exec(lines[start]!)?.[0];
    const piece = fence ? fencedPiece(lines, start, fence) : parsedPiece(lines, start);
    for (const block of piece.blocks) {
      blocks.push({ ...block, lineStart: block.lineStart + start, lineEnd: block.lineEnd + start });
    }
    start += piece.length;
  }
  return blocks;
}

interface Piece {
  length: number;
  /** With lines counted from the piece's first. */
  blocks: SpanBounds[];
}

function fencedPiece(lines: readonly string[], start: number, fence: string): Piece {
  const closing = new RegExp(`^ {0,3}${fence[0]}{${fence.length},}[ \\t]*$`);
  let last = start + 1;
  while (last < lines.length && !closing.test(lines[last]!)) last++;
  const length = Math.min(last + 1, lines.length) - start;
  return { length, blocks: [{ kind: 'code', lineStart: 1, lineEnd: length }] };
}

function parsedPiece(lines: readonly string[], start: number): Piece {
  for (let end = nextBoundary(lines, start, start + 1); ; end = nextBoundary(lines, start, 2 * end - start)) {
    const length = end - start;
    // A comment or an indented fence that is still open swallows the paragraph added here.
    const blocks = parseLines([...lines.slice(start, end).map(outlineOf), '', 'x']);
    if (blocks.at(-1)!.lineStart > length || end === lines.length) {
      const own = blocks.filter(({ lineStart }) => lineStart <= length);
      return { length, blocks: own.map((block) => ({ ...block, lineEnd: Math.min(block.lineEnd, length) })) };
    }
  }
}

/** The first line from `from` on that begins a block at the top level, or the end. */
function nextBoundary(lines: readonly string[], start: number, from: number): number {
  const isInList = LIST_ITEM.test(lines[start]!);
  for (let index = from; index < lines.length; index++) {
    const line = lines[index]!;
    if (!/^\S/.test(line)) continue;
    const interrupts = BULLET_OR_HEADING.test(line) || FENCE.test(line) || (isInList && LIST_ITEM.test(line));
    if (interrupts || lines[index - 1]!.trim() === '') return index;
  }
  return lines.length;
}

function outlineOf(line: string): string {
  if (line.startsWith('<!--')) return line.includes('-->') ? '<!---->' : '<!--';
  // A table row, or prose that opens with emphasis or another mark.
  if (/^(?:\||[*_=]+[^\s*_=]|=+ +\S)/.test(line) && !HTML_BLOCK_END.test(line)) return 'x';
  const markers = MARKERS.exec(line)?.[1];
  if (markers === undefined) return /^[\s>*+\-\d.)]{100}/.test(line) ? line.slice(0, MAX_LINE_LENGTH) : line;
  const shortest = markers.startsWith('|') ? '' : markers.replace(/[2-9]/g, '2').slice(0, MAX_LINE_LENGTH);
  return `${shortest}x${HTML_BLOCK_END.exec(line)?.[0] ?? ''}`;
}

/** A run of lines that must share a block is parsed as its first line alone. */
function parseLines(outline: readonly string[]): SpanBounds[] {
  // Where no list, quote or fence opens, whatever is indented is code or goes on with a paragraph.
  const isFlat = outline.every((line) => /^(?:(?:#+ )?x|\s*)$|^ {4}/.test(line));
  const kept: { text: string; first: number; last: number }[] = [];
  outline.forEach((line, index) => {
    const text = isFlat && /^ {4}\s*\S/.test(line) ? '    x' : line;
    const previous = kept.at(-1);
    if (previous?.text === text && /^ *x$/.test(text)) previous.last = index + 1;
    else kept.push({ text, first: index + 1, last: index + 1 });
  });
  return parse(kept.map(({ text }) => text).join('\n')).map((block) => ({
    ...block,
    lineStart: kept[block.lineStart - 1]!.first,
    lineEnd: kept[block.lineEnd - 1]!.last,
  }));
}

function parseOutline(outline: string): SpanBounds[] {
  const blocks: SpanBounds[] = [];
  const visit = (node: Nodes, opensItem: boolean, isNested: boolean): void => {
    const bounds = { lineStart: node.position!.start.line, lineEnd: node.position!.end.line };
    if (node.type === 'heading') blocks.push({ kind: 'heading', ...bounds, depth: node.depth });
    else if (node.type === 'paragraph') blocks.push({ kind: opensItem ? 'item' : 'paragraph', ...bounds });
    else if (node.type === 'html' && !isNested && node.value.trimStart().startsWith('<!--'))
      blocks.push({ kind: 'comment', ...bounds });
    else if (node.type === 'code' || node.type === 'html') blocks.push({ kind: node.type, ...bounds });
    else if ('children' in node) {
      node.children.forEach((child, index) =>
        visit(child, node.type === 'listItem' && index === 0, node.type !== 'root'),
      );
    }
  };
  visit(fromMarkdown(outline), false, false);
  return blocks;
}
