// What the searches for imports and references share.
import type { SpanBounds } from '../../model/snapshot.ts';

export interface ProseSource {
  lines: readonly string[];
  spans: readonly SpanBounds[];
  hasByteOrderMark: boolean;
}

export const CODE_SPAN = /(?<!`)(`+)(?!`)([^]{1,2000}?)(?<!`)\1(?!`)/g;
export const COMMENT = /<!--[^]{0,5000}?-->/g;

interface Block {
  kind: SpanBounds['kind'];
  text: string;
  lineAt: (index: number) => number;
}

export function* proseBlocks({ lines, spans }: ProseSource, holding: string): Generator<Block> {
  for (const { kind, lineStart, lineEnd } of spans) {
    if (kind === 'code' || kind === 'comment' || kind === 'front matter') continue;
    const text = lines.slice(lineStart - 1, lineEnd).join('\n');
    if (text.includes(holding)) yield { kind, text, lineAt: lineFinder(text, lineStart) };
  }
}

/** Keeps every offset. */
export function blankOut(text: string, pattern: RegExp, filler = ' '): string {
  return text.replace(pattern, (match) => filler.repeat(match.length));
}

/** Counts on from the offset last asked for, since most come in order. */
export function lineFinder(text: string, firstLine: number): (index: number) => number {
  let [offset, line] = [0, firstLine];
  return (index) => {
    if (index < offset) [offset, line] = [0, firstLine];
    for (; offset < index; offset++) if (text[offset] === '\n') line++;
    return line;
  };
}
