import { cleanText } from '../clean.ts';
import { KnownValues, SHORTEST_SECRET } from '../secrets/known-values.ts';
import type { Range, Span } from '../span.ts';
import { WindowFilter, WindowSet } from './old.ts';

const SHORTEST_QUOTE = 20;
const CHANGES_WHEN_QUOTED = /[^ -~]|["\\]| {2}/;

/** Finds quotes of a run's prompts: any 20 characters in a row, or the whole of a short prompt. */
export class QuoteFinder {
  readonly #shortPrompts = new KnownValues();
  readonly #longPrompts = new WindowSet(SHORTEST_QUOTE);
  /** Prompts wait here until there is a text to search, which most runs never have. */
  #waiting: string[] = [];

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
    const quotes = this.#longPrompts.find(text).flatMap((quote) => withoutPadding(text, quote));
    return quotes.concat(this.#shortPrompts.find(text));
  }

  /** The prompts of a long session far outweigh its errors, and then only what those may quote is indexed. */
  #indexWaiting(): void {
    const prompts = [...new Set(this.#waiting)];
    const searched = this.onlyIn && [...new Set(this.onlyIn)];
    const filter = searched && lengthOf(searched) < lengthOf(prompts) ? filterOf(searched) : undefined;
    this.#waiting = [];
    for (const prompt of prompts)
      for (const form of quotedForms(cleanText(prompt).trim())) {
        if (form.length >= SHORTEST_QUOTE) this.#longPrompts.add(form, filter);
        else if (form.length >= SHORTEST_SECRET) this.#shortPrompts.addText(form, 'prompt');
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

/** Indentation or a ruler that a prompt happens to share is no quote. */
function withoutPadding(text: string, quote: Range): Span[] {
  const quoted = text.slice(quote.start, quote.end);
  if (!/[\p{L}\p{N}]/u.test(quoted)) return [];
  const start = quote.end - quoted.trimStart().length;
  return [{ start, end: start + quoted.trim().length, kind: 'prompt' }];
}
