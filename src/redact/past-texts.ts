import { cleanText } from './clean.ts';
import { SHORTEST_SECRET } from './known-values.ts';
import { ValueMatcher } from './value-matcher.ts';
import { forEachWindow } from './windows.ts';

/** 16 MB, which leaves most bits clear after tens of megabytes of distinct text. */
const FILTER_BITS = 27;

/** The texts that were redacted so far. It tells whether they hold a value, mostly without reading them. */
export class PastTexts {
  readonly #texts = new Set<string>();
  /** A Bloom filter of their windows: a value with a window that is not in it is in no text. */
  readonly #filter = new Uint8Array(2 ** FILTER_BITS / 8);

  add(text: string): void {
    if (this.#texts.has(text)) return;
    const cleaned = cleanText(text);
    this.#texts.add(text).add(cleaned);
    forEachWindow(cleaned, SHORTEST_SECRET, (_, hash) => {
      const bit = bitOf(hash);
      this.#filter[bit >>> 3]! |= 1 << (bit & 7);
    });
  }

  holdAny(values: readonly string[]): boolean {
    const suspects = values.filter((value) => this.#mayHold(value));
    if (suspects.length === 0) return false;
    const matcher = new ValueMatcher(suspects);
    for (const text of this.#texts) if (matcher.find(text).length > 0) return true;
    return false;
  }

  #mayHold(value: string): boolean {
    let mayHold = true;
    forEachWindow(value, SHORTEST_SECRET, (_, hash) => {
      const bit = bitOf(hash);
      mayHold &&= (this.#filter[bit >>> 3]! & (1 << (bit & 7))) !== 0;
    });
    return mayHold;
  }
}

function bitOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - FILTER_BITS);
}
