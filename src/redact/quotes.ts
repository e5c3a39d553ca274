import { cleanText } from './clean.ts';
import { KnownValues, SHORTEST_SECRET } from './known-values.ts';
import type { Span } from './span.ts';
import { hashWindows, mix, WindowFilter } from './windows.ts';

const SHORTEST_QUOTE = 20;
const CHANGES_WHEN_QUOTED = /[^ -~]|["\\]| {2}/;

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

  /** `onlyIn` lists all the texts that will be searched, as they were before cleaning. */
  constructor(
    prompts: readonly string[] = [],
    private readonly onlyIn?: readonly string[],
  ) {
    this.add(prompts);
  }

  add(prompts: readonly string[]): void {
    for (const prompt of prompts) this.#waiting.push(prompt);
  }

  find(text: string): Span[] {
    if (this.#waiting.length > 0) this.#indexWaiting();
    if (this.#forms.size === 0) return [];
    const quotes: Span[] = [];
    const windows = hashWindows(text, SHORTEST_QUOTE);
    for (let start = 0; start < windows.length; start++) {
      const end = start + SHORTEST_QUOTE;
      if (this.#windowEnds[this.#slotOf(text, end, windows[start]!)] === 0) continue;
      const last = quotes.at(-1);
      if (last && last.end >= start) last.end = end;
      else quotes.push({ start, end, kind: 'prompt' });
    }
    return quotes.flatMap((quote) => withoutPadding(text, quote)).concat(this.#shortPrompts.find(text));
  }

  #indexWaiting(): void {
    let fresh: string[] = [];
    for (const form of this.#waitingForms()) {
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

  /** The prompts of a long session far outweigh its errors, and then only what those may quote is indexed. */
  #waitingForms(): string[] {
    const forms: string[] = [];
    const searched = this.onlyIn && [...new Set(this.onlyIn)];
    const filter = searched && lengthOf(searched) < lengthOf(this.#waiting) ? filterOf(searched) : undefined;
    for (const prompt of this.#waiting)
      for (const form of quotedForms(cleanText(prompt).trim())) {
        if (filter && form.length >= SHORTEST_QUOTE) addQuotableParts(form, filter, forms);
        else forms.push(form);
      }
    return forms;
  }

  #index(form: string): void {
    const start = this.#corpusLength;
    for (let index = 0; index < form.length; index++) this.#corpus[start + index] = form.charCodeAt(index);
    this.#corpusLength += form.length;
    const windows = hashWindows(form, SHORTEST_QUOTE);
    for (let end = SHORTEST_QUOTE; end <= form.length; end++)
      this.#windowEnds[this.#slotOf(form, end, windows[end - SHORTEST_QUOTE]!)] = start + end;
  }

  /** The slot that holds the window of `text` that ends at `end`, or the free one where it belongs. */
  #slotOf(text: string, end: number, hash: number): number {
    const mask = this.#windowEnds.length - 1;
    for (let slot = mix(hash) & mask; ; slot = (slot + 1) & mask) {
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
  if (!CHANGES_WHEN_QUOTED.test(prompt)) return [prompt];
  const forms = [prompt, prompt.replace(/\s\s+|[^\S ]/g, ' '), JSON.stringify(prompt).slice(1, -1)];
  return forms.filter((form, index) => index === 0 || form !== prompt);
}

function lengthOf(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + text.length, 0);
}

function filterOf(texts: readonly string[]): WindowFilter {
  const filter = new WindowFilter(SHORTEST_QUOTE, lengthOf(texts));
  for (const text of texts) filter.add(cleanText(text));
  return filter;
}

/** The stretches of `form` that hold every one of its windows that `filter` may hold. */
function addQuotableParts(form: string, filter: WindowFilter, parts: string[]): void {
  const windows = hashWindows(form, SHORTEST_QUOTE);
  for (let start = 0; start < windows.length; start++) {
    if (!filter.mayHold(windows[start]!)) continue;
    const first = start;
    for (let next = start + 1; next < Math.min(windows.length, start + SHORTEST_QUOTE); next++)
      if (filter.mayHold(windows[next]!)) start = next;
    parts.push(form.slice(first, start + SHORTEST_QUOTE));
  }
}

/** Indentation or a ruler that a prompt happens to share is no quote. */
function withoutPadding(text: string, quote: Span): Span[] {
  const quoted = text.slice(quote.start, quote.end);
  if (!/[\p{L}\p{N}]/u.test(quoted)) return [];
  const start = quote.end - quoted.trimStart().length;
  return [{ ...quote, start, end: start + quoted.trim().length }];
}
