import { createHash } from 'node:crypto';
import { cleanText, toOneLine } from '../../redact/clean.ts';
import { SHORTEST_SECRET } from '../../redact/secrets/known-values.ts';
import { keepOrigins, originOf, RAW_ID } from '../../redact/origins.ts';
import { findWords, quoteFinder, quotesOf } from '../../redact/quotes/index.ts';
import { WithheldStore } from '../../redact/quotes/withheld.ts';
import type { Span } from '../../redact/span.ts';
import { scannedPart, Scrubber } from '../scrub.ts';

const LONGEST_LABEL = 300;
const LONGEST_MESSAGE = 2000;
/** As a report shows an id, so that the two can be matched by eye. */
const SHORT_HASH = 'sha256:'.length + 12;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Undefined for what is neither text nor bytes. */
export function hashOf(value: unknown): string | undefined {
  if (typeof value !== 'string' && !ArrayBuffer.isView(value)) return undefined;
  return `sha256:${createHash('sha256')
    .update(value as string | Uint8Array)
    .digest('hex')}`;
}

/** Every string of one trace passes through here. A value of the wrong type is not recorded. */
export class Privacy {
  readonly #scrubber: Scrubber;
  readonly #declared = new WithheldStore();
  readonly #results = new WithheldStore();
  readonly #shortTexts = new Map<string, 'prompt'>();
  #shortArguments = new Map<string, 'prompt'>();
  #arguments: readonly string[] = [];
  #pages: readonly string[] = [];

  constructor(redact?: readonly string[]) {
    this.#scrubber = new Scrubber(redact);
  }

  /** Prompts, answers and typed text. */
  declare(texts: readonly string[]): void {
    this.#declared.withhold('prompt', texts);
    for (const text of shortOnes(texts)) this.#shortTexts.set(text, 'prompt');
  }

  /** A tool's arguments may be selectors as well as prompts, so only messages lose them. */
  declareArguments(texts: readonly string[]): void {
    this.#arguments = texts;
    this.#shortArguments = new Map(shortOnes(texts).map((text) => [text, 'prompt']));
  }

  /** What a step returned, which a later assertion may quote. */
  declareResult(texts: readonly string[]): void {
    this.#results.withhold('output', texts);
  }

  /** Only the latest snapshots are kept, since an error quotes the page as it is now. */
  declarePages(snapshots: readonly unknown[]): void {
    const pages = snapshots.filter((snapshot) => typeof snapshot === 'string');
    if (pages.length > 0) this.#pages = pages;
  }

  identity(id: unknown): string | undefined {
    if (typeof id !== 'string' || id === '') return undefined;
    const hash = hashOf(id)!;
    if (id.length <= LONGEST_MESSAGE) this.#scrubber.addIdentity(id, hash.slice(0, SHORT_HASH));
    return hash;
  }

  origin(url: unknown): string | undefined {
    return typeof url === 'string' ? this.label(originOf(scannedPart(url))) : undefined;
  }

  label(value: unknown): string | undefined {
    if (typeof value !== 'string' || value === '') return undefined;
    return toOneLine(this.#scrub(value, LONGEST_LABEL, (text) => this.#findQuotes(text)));
  }

  /** Undefined unless the name quotes a private text: a name is also a key, so it changes only where it must. */
  maskedTitle(name: string): string | undefined {
    return this.#findQuotes(name).length > 0 ? this.label(name) : undefined;
  }

  /** A selector or a reason can quote what was typed, so unlike a name it also loses short private texts. */
  pageLabel(value: unknown): string | undefined {
    if (typeof value !== 'string' || value === '') return undefined;
    return toOneLine(this.#scrub(value, LONGEST_LABEL, (text) => this.#findDeclared(text)));
  }

  message(value: unknown): string | undefined {
    if (typeof value !== 'string' || value === '') return undefined;
    const seen = new WithheldStore();
    seen.withhold('prompt', [this.#arguments, this.#pages]);
    return this.#scrub(value, LONGEST_MESSAGE, (text) => [
      ...this.#findDeclared(text),
      ...quotesOf({ withheld: [seen, this.#results] }, [{ text, role: 'message' }]).find(text, 'message'),
      ...findWords(text, this.#shortArguments),
    ]);
  }

  /** Quotes are found before URLs are cut, or one with a URL in it would no longer match. */
  #scrub(value: string, limit: number, findQuotes: (text: string) => Span[]): string {
    const text = scannedPart(value);
    for (const [id] of text.matchAll(RAW_ID)) this.identity(id);
    if (!text.includes('://')) return this.#scrubber.text(text, limit, findQuotes);
    return this.#scrubber.text(keepOrigins(this.#scrubber.text(text, Infinity, findQuotes)), limit);
  }

  #findDeclared(text: string): Span[] {
    return this.#findQuotes(text).concat(findWords(text, this.#shortTexts));
  }

  #findQuotes(text: string): Span[] {
    return quoteFinder([this.#declared], [text])(text, 'message');
  }
}

function shortOnes(texts: readonly string[]): string[] {
  return texts
    .map((text) => cleanText(text).trim())
    .filter((text) => text.length < SHORTEST_SECRET && WORD_CHARACTER.test(text));
}
