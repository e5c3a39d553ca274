import { cleanText } from './clean.ts';
import { KnownValues, SHORTEST_SECRET } from './known-values.ts';
import type { Span } from './span.ts';

const SHORTEST_QUOTE = 20;
const HASH_BASE = 0x01000193;
/** The weight of the character that leaves the window. */
const OUTGOING_WEIGHT = Array.from({ length: SHORTEST_QUOTE }).reduce<number>(
  (weight) => Math.imul(weight, HASH_BASE),
  1,
);

/** Finds quotes of a run's prompts: any 20 characters in a row, or the whole of a short prompt. */
export class QuoteFinder {
  readonly #shortPrompts = new KnownValues();
  /** The long prompts, joined by a character that cleaned text never holds. */
  readonly #corpus: string;
  /** Open-addressed table of the corpus's distinct windows, as the positions at which they end. */
  readonly #windowEnds: Int32Array;

  constructor(prompts: readonly string[]) {
    const forms = new Set(prompts.flatMap((prompt) => quotedForms(cleanText(prompt).trim())));
    for (const form of forms) {
      if (form.length >= SHORTEST_SECRET && form.length < SHORTEST_QUOTE)
        this.#shortPrompts.addText(form, 'prompt');
    }
    this.#corpus = [...forms].filter((form) => form.length >= SHORTEST_QUOTE).join('\0');
    this.#windowEnds = new Int32Array(2 ** Math.ceil(Math.log2(this.#corpus.length * 1.5 + 2)));
    forEachWindow(this.#corpus, (end, hash) => {
      this.#windowEnds[this.#slotOf(this.#corpus, end, hash)] = end;
    });
  }

  find(text: string): Span[] {
    const quotes: Span[] = [];
    forEachWindow(text, (end, hash) => {
      if (this.#windowEnds[this.#slotOf(text, end, hash)] === 0) return;
      const last = quotes.at(-1);
      if (last && last.end >= end - SHORTEST_QUOTE) last.end = end;
      else quotes.push({ start: end - SHORTEST_QUOTE, end, kind: 'prompt' });
    });
    return quotes.flatMap((quote) => withoutPadding(text, quote)).concat(this.#shortPrompts.find(text));
  }

  /** The slot that holds the window of `text` that ends at `end`, or the free one where it belongs. */
  #slotOf(text: string, end: number, hash: number): number {
    const mask = this.#windowEnds.length - 1;
    const mixed = Math.imul(hash, 0x9e3779b1);
    for (let slot = (mixed ^ (mixed >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const corpusEnd = this.#windowEnds[slot]!;
      if (corpusEnd === 0) return slot;
      let equal = 1;
      while (
        equal <= SHORTEST_QUOTE &&
        this.#corpus.charCodeAt(corpusEnd - equal) === text.charCodeAt(end - equal)
      )
        equal++;
      if (equal > SHORTEST_QUOTE) return slot;
    }
  }
}

/** An error may quote a prompt as it is, on one line, or as a JSON string. */
function quotedForms(prompt: string): string[] {
  return [prompt, prompt.replace(/\s+/g, ' '), JSON.stringify(prompt).slice(1, -1)];
}

function forEachWindow(text: string, visit: (end: number, hash: number) => void): void {
  let hash = 0;
  for (let index = 0; index < text.length; index++) {
    const outgoing = index < SHORTEST_QUOTE ? 0 : text.charCodeAt(index - SHORTEST_QUOTE);
    hash = (Math.imul(hash, HASH_BASE) + text.charCodeAt(index) - Math.imul(outgoing, OUTGOING_WEIGHT)) | 0;
    if (index + 1 >= SHORTEST_QUOTE) visit(index + 1, hash);
  }
}

/** Indentation or a ruler that a prompt happens to share is no quote. */
function withoutPadding(text: string, quote: Span): Span[] {
  const quoted = text.slice(quote.start, quote.end);
  if (!/[\p{L}\p{N}]/u.test(quoted)) return [];
  const start = quote.end - quoted.trimStart().length;
  return [{ ...quote, start, end: start + quoted.trim().length }];
}
