import type { TextRole } from '../report/roles.ts';
import { cleanText, toOneLine } from './clean.ts';
import { cutEnd } from './cut.ts';
import { excerpt } from './excerpt.ts';
import { cutContent } from './long-content.ts';
import type { MarkerBook } from './marker-book.ts';
import { Masker } from './masker.ts';
import { maskAroundOwnNames } from './project-paths.ts';
import { findSecrets } from './secrets/scan.ts';
import { looksGenerated } from './secrets/secret-names.ts';
import { ValueMatcher } from './secrets/value-matcher.ts';
import type { Span } from './span.ts';

/** The ways in which a string is masked and cut. */
type Form = 'identifier' | 'line' | 'sentence' | 'message' | 'content' | 'document';

const FORMS: Record<TextRole, Form> = {
  id: 'identifier',
  path: 'identifier',
  key: 'identifier',
  testKey: 'identifier',
  name: 'line',
  title: 'line',
  value: 'line',
  label: 'line',
  sentence: 'sentence',
  message: 'message',
  content: 'content',
  projectPath: 'document',
  projectText: 'document',
  projectValue: 'document',
};

const SHORTEN: Record<Exclude<Form, 'document'>, (masked: string) => string> = {
  identifier: (masked) => cutEnd(toOneLine(masked), 500),
  line: (masked) => cutEnd(toOneLine(masked), 500),
  sentence: (masked) => cutEnd(toOneLine(masked), 2000),
  message: excerpt,
  content: cutContent,
};

/** Leaves room for the number that tells two identifiers apart, even if that is masked too. */
const NUMBERED_IDENTIFIER_LIMIT = 300;
/** Such as a span id. Its digits pass for a card number now and then. */
const NUMERIC_ID = /^\d{13,20}$/;
/** These break a line for some programs, but not in a Markdown file's line numbers. */
const FALSE_LINE_BREAKS = /[\r\v\f\x85\u2028\u2029]/g;
/** Most texts are ids, and scanning one again is faster than finding it among all the others. */
const QUICKLY_SCANNED = 20;
const NO_SPANS: readonly Span[] = [];

/** The strings of one report. Study them all, then mask them. Each is scanned once, and masked once in each form. */
export class ReportStrings {
  readonly masker: Masker;
  /** An identifier was studied after another had been changed into the same text. */
  hasLateCollision = false;
  /** What the rules find in each cleaned text, and in each result. */
  readonly #scanned = new Map<string, readonly Span[]>();
  /** By form and text. A studied text is there, with no result until it is masked. */
  readonly #results: Record<Form, Map<string, string | undefined>> = {
    identifier: new Map(),
    line: new Map(),
    sentence: new Map(),
    message: new Map(),
    content: new Map(),
    document: new Map(),
  };
  readonly #madeIdentifiers = new Set<string>();
  readonly #collisions = new Map<string, number>();

  constructor(customTexts?: readonly string[], markers?: MarkerBook) {
    this.masker = new Masker(customTexts, markers, (text) => this.#scan(text));
  }

  /** Learns the secrets in `text`. */
  readonly study = (text: string, role: TextRole): void => {
    const form = FORMS[role];
    if (this.#results[form].has(text)) return;
    this.#results[form].set(text, undefined);
    if (form === 'identifier' && this.#madeIdentifiers.has(text)) this.hasLateCollision = true;
    if (role === 'id' && NUMERIC_ID.test(text) && !this.#scanned.has(text)) this.#scanned.set(text, NO_SPANS);
    // Docs are full of examples like `password: postgres`, whose value is an ordinary word elsewhere.
    this.masker.study(cleaned(text, form), form === 'document' ? looksGenerated : undefined);
  };

  /** `quotes` are further spans to mask, in the cleaned text. */
  readonly mask = (text: string, role: TextRole, quotes = NO_SPANS): string => {
    if (role === 'projectPath') {
      const path = cleaned(text, 'document');
      const found = [...this.#scan(path), ...this.masker.known.find(path)];
      return maskAroundOwnNames(path, found, (part) => this.mask(part, 'projectValue'));
    }
    const form = FORMS[role];
    const key = quotes.length > 0 ? JSON.stringify([text, quotes]) : text;
    let result = this.#results[form].get(key);
    if (result !== undefined) return result;
    result =
      form === 'document'
        ? this.masker.redactKeepingLines(cleaned(text, form))
        : this.masker.redact(cleaned(text, form), SHORTEN[form], quotes);
    if (form === 'identifier' && result !== text) result = this.#distinct(result);
    this.#results[form].set(key, result);
    return result;
  };

  /** For a text that we put together from masked ones. Joined, they may be too long or look like a secret. */
  readonly maskAgain = (text: string, role: TextRole): string =>
    FORMS[role] === 'identifier' ? text : this.mask(text, role);

  /** Whether a text that was masked holds one of `values`, or did before. */
  hasMaskedAnyWith(values: readonly string[]): boolean {
    if (values.length === 0) return false;
    const matcher = new ValueMatcher(values);
    for (const [form, results] of Object.entries(this.#results))
      for (const [text, result] of results) {
        if (result === undefined) continue;
        if (matcher.find(result).length > 0) return true;
        if (result !== text && matcher.find(cleaned(text, form as Form)).length > 0) return true;
      }
    return false;
  }

  #scan(text: string): readonly Span[] {
    let spans = this.#scanned.get(text);
    if (spans === undefined) {
      spans = findSecrets(text);
      if (spans.length > 0 || text.length > QUICKLY_SCANNED) this.#scanned.set(text, spans);
    }
    return spans;
  }

  /** Cleaning, masking or cutting can make two identifiers equal. */
  #distinct(identifier: string): string {
    const stem = cutEnd(identifier, NUMBERED_IDENTIFIER_LIMIT);
    let result = identifier;
    while (this.#results.identifier.has(result) || this.#madeIdentifiers.has(result)) {
      const number = (this.#collisions.get(stem) ?? 1) + 1;
      this.#collisions.set(stem, number);
      result = this.masker.redact(`${stem} ~${number}`, SHORTEN.identifier);
    }
    this.#madeIdentifiers.add(result);
    return result;
  }
}

function cleaned(text: string, form: Form): string {
  return cleanText(form === 'document' ? text.replace(FALSE_LINE_BREAKS, ' ') : text);
}
