// What a file's masked text says about its spans: their ids, words and headings.
import { countLeading } from '../../common/collections.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import type { InstructionFile } from '../../model/snapshot.ts';
import { baseName } from '../paths.ts';
import type { Span } from './answers.ts';
import { shortHash } from './hash.ts';

/** A span before any context has judged it. */
export type OutlineSpan = Omit<Span, 'active'>;

export interface Outline {
  title: string;
  spans: OutlineSpan[];
  /** By span id, the ids of the headings that it stands under, outermost first. A heading stands under itself. */
  sections: Map<string, string[]>;
}

export function outlineOf({ path, text: wholeText, spans: bounds }: InstructionFile): Outline {
  const lines = wholeText?.split('\n');
  const occurrences = new Map<string, number>();
  const sections = new Map<string, string[]>();
  let open: { id: string; depth: number; words: string }[] = [];

  const spans = bounds.map(({ kind, lineStart, lineEnd, depth = 1 }): OutlineSpan => {
    // Withheld spans all have the empty text, so their position alone tells them apart.
    const text = lines?.slice(lineStart - 1, lineEnd).join('\n') ?? '';
    const key = withoutMarkerNumbers(text);
    const occurrence = occurrences.get(key) ?? 0;
    occurrences.set(key, occurrence + 1);
    const id = shortHash(path, key, occurrence);
    if (kind === 'heading' && lines) {
      open = [...open.filter((heading) => heading.depth < depth), { id, depth, words: headingWords(text) }];
    }
    sections.set(
      id,
      open.map((heading) => heading.id),
    );
    return { id, path, kind, lineStart, lineEnd, headings: open.map(({ words }) => words), text };
  });

  const firstHeading = spans.find(({ kind }) => kind === 'heading')?.headings.at(-1);
  return { title: firstHeading || baseName(path), spans, sections };
}

/** The span that holds the line, else the closest; of two as close, the later. */
export function nearestSpan<Item extends OutlineSpan>(
  spans: readonly Item[],
  line: number,
): Item | undefined {
  const index = countLeading(spans.length, (at) => spans[at]!.lineEnd < line);
  if (index === spans.length) return spans.at(-1);
  const [before, after] = [spans[index - 1], spans[index]!];
  return before && line - before.lineEnd < after.lineStart - line ? before : after;
}

function headingWords(source: string): string {
  const [firstLine = ''] = source.split('\n', 1);
  return firstLine
    .trim()
    .replace(/^#+|\s#+$|[*`]/g, '')
    .trim();
}
