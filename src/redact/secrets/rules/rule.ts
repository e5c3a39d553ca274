import type { Hint } from '../hints.ts';
import type { MarkerKind, Span } from '../../span.ts';

/**
 * Finds one family of secrets in linear time. So a pattern bounds each repetition that can fail, and
 * writes `x{8}x*` for `x{8,}`, which overflows V8's backtracking stack on megabytes.
 */
export interface Rule {
  /** Met wherever `find` could find something. */
  hint: Hint;
  find(text: string): Span[];
}

/** For a character class: what names are spelled with in any script, accents and joiners included. */
export const LETTERS = String.raw`\p{L}\p{M}\p{N}\u200c\u200d`;

interface PatternRule {
  kind: MarkerKind;
  /** Global, and never matches nothing. Its first group, which must end the match, is the secret; without one, the whole match is. */
  pattern: RegExp;
  hint: Hint;
  accept?: (value: string) => boolean;
}

export function patternRule({ kind, pattern, hint, accept }: PatternRule): Rule {
  return {
    hint,
    find(text) {
      const spans: Span[] = [];
      // Not `matchAll`, which copies the pattern each time.
      pattern.lastIndex = 0;
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const value = match[1] ?? match[0];
        const end = match.index + match[0].length;
        if (!accept || accept(value)) spans.push({ start: end - value.length, end, kind });
      }
      return spans;
    },
  };
}

export function anyOf(patterns: readonly RegExp[]): string {
  return `(?:${patterns.map((pattern) => pattern.source).join('|')})`;
}

/** Moves `end` back over the punctuation of the sentence around a value. */
export function beforePunctuation(text: string, start: number, end: number): number {
  while (end > start && '.,;:)]} '.includes(text[end - 1]!)) end--;
  return end;
}

/** Where the global `pattern` next matches, or the end of the text. */
export function nextIndex(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}
