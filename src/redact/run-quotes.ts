import { isSameData } from '../common/align.ts';
import type { DraftRun } from '../model/draft.ts';
import type { TextRole } from '../report/roles.ts';
import { cleanText } from './clean.ts';
import { findCommandText } from './failed-command.ts';
import { quotesOf, type QuoteRole } from './quotes/index.ts';
import { WINDOW } from './quotes/windows.ts';
import type { Span } from './span.ts';

/** The roles in which a text may quote what its run withholds. */
const QUOTING: Partial<Record<TextRole, QuoteRole>> = {
  message: 'message',
  title: 'title',
  testKey: 'title',
  value: 'title',
  name: 'name',
  key: 'name',
  sentence: 'sentence',
};

interface Quoting {
  /** Cleaned. */
  text: string;
  role: QuoteRole;
  spans?: Span[];
}

/** The texts of one run that may quote, and the quotes in each. */
export class RunQuotes {
  readonly #texts = new Map<string, Partial<Record<QuoteRole, Quoting>>>();

  add(text: string, textRole: TextRole): void {
    const role = QUOTING[textRole];
    // Values are many, and most are a word or a number.
    if (textRole === 'value' && text.length < WINDOW) return;
    if (role && !this.#texts.get(text)?.[role])
      this.#texts.set(text, { ...this.#texts.get(text), [role]: { text: cleanText(text), role } });
  }

  /** Searches every text. Returns whether one that was searched before now has other quotes. */
  search(run: DraftRun): boolean {
    const texts = [...this.#texts.values()].flatMap((byRole) => Object.values(byRole));
    const quotes = quotesOf(run, texts);
    let hasChanged = false;
    for (const quoting of texts) {
      const spans = quotes.find(quoting.text, quoting.role);
      if (run.withheld && quoting.role === 'message') spans.push(...findCommandText(quoting.text));
      if (quoting.spans && !isSameData(quoting.spans, spans)) hasChanged = true;
      quoting.spans = spans;
    }
    return hasChanged;
  }

  in(text: string, textRole: TextRole): Span[] | undefined {
    const role = QUOTING[textRole];
    return role && this.#texts.get(text)?.[role]?.spans;
  }
}
