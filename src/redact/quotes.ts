import { cleanText } from './clean.ts';
import { KnownValues, SHORTEST_SECRET } from './known-values.ts';
import type { Span } from './span.ts';
import { forEachWindow } from './windows.ts';

const SHORTEST_QUOTE = 20;

/** Finds quotes of a run's prompts: any 20 characters in a row, or the whole of a short prompt. */
export class QuoteFinder {
  readonly #shortPrompts = new KnownValues();
  readonly #forms = new Set<string>();
  /** Prompts wait here until there is a text to search, which most runs never have. */
  #waiting: string[] = [];
  /** The code units of the long prompts, end to end. */
  #corpus = new Uint16Array(0);
  #corpusLength = 0;
  /** Open-addressed table of the corpus's distinct windows, as the positions at which they end. */
  #windowEnds = new Int32Array(1);

  constructor(prompts: readonly string[] = []) {
    this.add(prompts);
  }

  add(prompts: readonly string[]): void {
    for (const prompt of prompts) this.#waiting.push(prompt);
  }

  find(text: string): Span[] {
    if (this.#waiting.length > 0) this.#indexWaiting();
    if (this.#forms.size === 0) return [];
    const quotes: Span[] = [];
    forEachWindow(text, SHORTEST_QUOTE, (end, hash) => {
      if (this.#windowEnds[this.#slotOf(text, end, hash)] === 0) return;
      const last = quotes.at(-1);
      if (last && last.end >= end - SHORTEST_QUOTE) last.end = end;
      else quotes.push({ start: end - SHORTEST_QUOTE, end, kind: 'prompt' });
    });
    return quotes.flatMap((quote) => withoutPadding(text, quote)).concat(this.#shortPrompts.find(text));
  }

  #indexWaiting(): void {
    let fresh: string[] = [];
    for (const form of this.#waiting.flatMap((prompt) => quotedForms(cleanText(prompt).trim()))) {
      if (form.length < SHORTEST_SECRET || this.#forms.has(form)) continue;
      this.#forms.add(form);
      if (form.length < SHORTEST_QUOTE) this.#shortPrompts.addText(form, 'prompt');
      else fresh.push(form);
    }
    this.#waiting = [];

    const needed = fresh.reduce((sum, form) => sum + form.length, this.#corpusLength);
    if (needed > this.#corpus.length) {
      this.#corpus = new Uint16Array(Math.max(needed, this.#corpus.length * 2));
      this.#windowEnds = new Int32Array(2 ** Math.ceil(Math.log2(this.#corpus.length * 1.5 + 2)));
      this.#corpusLength = 0;
      fresh = [...this.#forms].filter((form) => form.length >= SHORTEST_QUOTE);
    }
    for (const form of fresh) this.#index(form);
  }

  #index(form: string): void {
    const start = this.#corpusLength;
    for (let index = 0; index < form.length; index++) this.#corpus[start + index] = form.charCodeAt(index);
    this.#corpusLength += form.length;
    forEachWindow(form, SHORTEST_QUOTE, (end, hash) => {
      this.#windowEnds[this.#slotOf(form, end, hash)] = start + end;
    });
  }

  /** The slot that holds the window of `text` that ends at `end`, or the free one where it belongs. */
  #slotOf(text: string, end: number, hash: number): number {
    const mask = this.#windowEnds.length - 1;
    const mixed = Math.imul(hash, 0x9e3779b1);
    for (let slot = (mixed ^ (mixed >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const corpusEnd = this.#windowEnds[slot]!;
      if (corpusEnd === 0) return slot;
      let equal = 1;
      while (equal <= SHORTEST_QUOTE && this.#corpus[corpusEnd - equal] === text.charCodeAt(end - equal))
        equal++;
      if (equal > SHORTEST_QUOTE) return slot;
    }
  }
}

/** An error may quote a prompt as it is, on one line, or as a JSON string. */
function quotedForms(prompt: string): string[] {
  return [prompt, prompt.replace(/\s+/g, ' '), JSON.stringify(prompt).slice(1, -1)];
}

/** Indentation or a ruler that a prompt happens to share is no quote. */
function withoutPadding(text: string, quote: Span): Span[] {
  const quoted = text.slice(quote.start, quote.end);
  if (!/[\p{L}\p{N}]/u.test(quoted)) return [];
  const start = quote.end - quoted.trimStart().length;
  return [{ ...quote, start, end: start + quoted.trim().length }];
}
