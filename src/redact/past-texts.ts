import { cleanText } from './clean.ts';
import { SHORTEST_SECRET } from './secrets/known-values.ts';
import { ValueMatcher } from './secrets/value-matcher.ts';
import { WindowFilter } from './quotes/windows.ts';

/** The texts that were redacted so far. It tells whether they hold a value, mostly without reading them. */
export class PastTexts {
  readonly #texts = new Set<string>();
  /** A value with a window that is not in it is in no text. */
  readonly #filter = new WindowFilter(SHORTEST_SECRET, Infinity);

  add(text: string): void {
    if (this.#texts.has(text)) return;
    const cleaned = cleanText(text);
    this.#texts.add(text).add(cleaned);
    this.#filter.add(cleaned);
  }

  holdAny(values: readonly string[]): boolean {
    const suspects = values.filter((value) => this.#filter.mayHoldAllOf(value));
    if (suspects.length === 0) return false;
    const matcher = new ValueMatcher(suspects);
    for (const text of this.#texts) if (matcher.find(text).length > 0) return true;
    return false;
  }
}
