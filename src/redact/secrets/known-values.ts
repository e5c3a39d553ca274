import { cleanText } from '../clean.ts';
import { encodedForms } from './encodings.ts';
import { BLANK, blankMarks } from '../marks.ts';
import { isHashOrUuid, looksGenerated } from './secret-names.ts';
import type { MarkerKind, Span } from '../span.ts';
import { GrowingMatcher } from './growing-matcher.ts';

/** A shorter secret would match ordinary words all over the report. */
export const SHORTEST_SECRET = 8;
const SHORTEST_IDENTITY = 4;
const ALPHANUMERIC = /[A-Za-z\d]/;

type Meaning = Pick<Span, 'kind' | 'decoded' | 'replacement'>;

/** Values to hide wherever they appear. The first meaning given to a value stays. */
export class KnownValues {
  readonly #meanings = new Map<string, Meaning>();
  readonly #matcher = new GrowingMatcher();

  /** Every form of every value, in the order learned. */
  get forms(): readonly string[] {
    return this.#matcher.values;
  }

  /** At any length. */
  addText(text: string, kind: MarkerKind): void {
    const value = cleanText(text);
    for (const form of encodedForms(value)) this.#add(form, { kind, decoded: value });
  }

  addSecret(secret: string, kind: MarkerKind): void {
    if (secret.length < SHORTEST_SECRET || this.#meanings.has(secret) || blankMarks(secret).includes(BLANK))
      return;
    this.addText(secret, kind);
    // One cookie of a header, a token without its scheme or one line of a key may be quoted alone.
    for (const part of secret.split(/[\s;,]/)) {
      const value = part.replace(/^[\w.-]+=(?=[^=])/, '');
      if (value !== secret && looksGenerated(value) && (kind === 'cookie' || !isHashOrUuid(value)))
        this.addText(value, kind);
    }
  }

  addIdentity(id: string, hash: string): void {
    if (id.length < SHORTEST_IDENTITY) return;
    for (const form of encodedForms(cleanText(id))) this.#add(form, { kind: 'account', replacement: hash });
  }

  find(text: string): Span[] {
    const spans: Span[] = [];
    for (const { start, end } of this.#matcher.find(text)) {
      const last = spans.at(-1);
      // A value that overlaps itself matches at every position; looking each up would not be linear.
      if (last && last.start < start && start < last.end) {
        spans[spans.length - 1] = { start: last.start, end, kind: last.kind };
        continue;
      }
      const meaning = this.#meanings.get(text.slice(start, end))!;
      const isShortIdentity = meaning.replacement !== undefined && end - start < SHORTEST_SECRET;
      if (isShortIdentity && ALPHANUMERIC.test(text.charAt(start - 1) + text.charAt(end))) continue;
      // The folder `-workspace` is no part of `pnpm-workspace.yaml` or `--workspace`.
      if (meaning.replacement !== undefined && text[start] === '-' && /[\w-]/.test(text.charAt(start - 1)))
        continue;
      spans.push({ start, end, ...meaning });
    }
    return spans;
  }

  #add(value: string, meaning: Meaning): void {
    if (value === '' || this.#meanings.has(value)) return;
    this.#meanings.set(value, meaning);
    this.#matcher.values.push(value);
  }
}
