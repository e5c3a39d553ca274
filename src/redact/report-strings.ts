import { remembered } from '../common/remembered.ts';
import { cleanText, toOneLine } from './clean.ts';
import { cutEnd, cutEndCounted } from './cut.ts';
import { excerpt } from './excerpt.ts';
import type { Masker } from './masker.ts';
import type { QuoteFinder } from './quotes/finder.ts';
import { MarkerTally } from './tally.ts';
import type { Role, Visitor } from './walk.ts';

const LABEL_LIMIT = 500;
const SENTENCE_LIMIT = 2000;
const TEXT_LIMIT = 20_000;
/** Leaves room for the number that tells two identifiers apart, even if that is masked too. */
const NUMBERED_IDENTIFIER_LIMIT = 300;
/** What masking or cutting leaves in a text: a mark, or the hash of an identity. */
const STAND_IN = /\[|sha256:/;
/** Such as a span id. Its digits pass for a card number now and then. */
const NUMERIC_ID = /^\d{13,20}$/;
const BEYOND_ONE_PLAIN_LINE = /[^ -~]/;

const SHORTEN: Record<Role, (masked: string) => string> = {
  label: (masked) => cutEnd(toOneLine(masked), LABEL_LIMIT),
  identifier: (masked) => cutEnd(toOneLine(masked), LABEL_LIMIT),
  sentence: (masked) => cutEnd(toOneLine(masked), SENTENCE_LIMIT),
  message: excerpt,
  text: (masked) => cutEndCounted(masked, TEXT_LIMIT),
};

/** The strings of one report: all are studied, then each notable one is redacted once for each role it has. */
export class ReportStrings {
  readonly markers = new MarkerTally();
  readonly #identifiers = new Set<string>();
  /** They enter the set when an identifier changes into one with no stand-in, which in most reports none does. */
  #plainIdentifiers: string[] = [];
  /** The strings that may change or that hold a marker, with their results. The rest pass as they are. */
  readonly #notable = new Map<string, Partial<Record<Role, string>>>();
  readonly #collisions = new Map<string, number>();
  readonly #madeIdentifiers = new Set<string>();
  /** Studied, but not yet searched for known values. */
  #unsearched: string[] = [];
  #hasPassedNotable = false;
  /** An identifier was studied after another had been changed into the same text. */
  hasLateCollision = false;

  constructor(private readonly masker: Masker) {}

  /** Learns the secrets in `text`. Returns whether it may change. */
  study(text: string, role: Role): boolean {
    if (role === 'identifier') return this.#studyIdentifier(text);
    // Content seldom repeats, so it is not remembered.
    if (role === 'text') return this.#studyText(text, text.length <= TEXT_LIMIT && cleanText(text) === text);
    return this.#studyLabel(text) || role === 'message';
  }

  readonly #studyLabel = remembered((text: string) => this.#studyText(text, isPlainLabel(text)));

  readonly #studyIdentifier = remembered((text: string) => {
    if (STAND_IN.test(text)) this.#identifiers.add(text);
    else this.#plainIdentifiers.push(text);
    if (this.#madeIdentifiers.has(text)) this.hasLateCollision = true;
    if (!NUMERIC_ID.test(text) || this.#notable.has(text)) return this.#studyText(text, isPlainLabel(text));
    this.#unsearched.push(text);
    return false;
  });

  /** Call when every secret is known. Returns whether one is quoted in a string that `study` ever let pass. */
  findKnownValues(): boolean {
    const quoting = this.#unsearched.filter((text) => this.masker.known.find(text).length > 0);
    for (const text of quoting) this.#notable.set(text, {});
    this.#unsearched = [];
    this.#hasPassedNotable ||= quoting.length > 0;
    return this.#hasPassedNotable;
  }

  /** The visitor for the strings of one run, or of the sources. */
  redactor({
    quotesOf,
    omitMessages,
  }: {
    quotesOf?: () => QuoteFinder | undefined;
    omitMessages?: boolean;
  }): Visitor {
    const messages = new Map<string, string>();
    let quotes: QuoteFinder | undefined;

    const redactMessage = (message: string): string => {
      let result = messages.get(message);
      if (result === undefined) {
        const cleaned = cleanText(message);
        quotes ??= quotesOf?.();
        result = this.masker.redact(cleaned, SHORTEN.message, quotes?.find(cleaned));
        this.markers.add(result);
        messages.set(message, result);
      }
      return result;
    };

    return (text, role) => {
      if (role === 'message') return omitMessages ? undefined : redactMessage(text);
      const results = this.#notable.get(text);
      return results ? (results[role] ??= this.#redact(text, role)) : text;
    };
  }

  /** Plain text needs no cleaning and no cut. */
  #studyText(text: string, isPlain: boolean): boolean {
    if (this.#notable.has(text)) return true;
    if (!isPlain) this.masker.studyAndRemember(cleanText(text));
    const isNotable = !isPlain || this.masker.study(text);
    if (isNotable) this.#notable.set(text, {});
    else this.#unsearched.push(text);
    return isNotable;
  }

  #redact(text: string, role: Role): string {
    let result = this.masker.redact(cleanText(text), SHORTEN[role]);
    if (role === 'identifier' && result !== text) result = this.#distinct(result);
    this.markers.add(result);
    return result;
  }

  /** Cleaning, masking or cutting can make two identifiers equal. */
  #distinct(identifier: string): string {
    const stem = cutEnd(identifier, NUMBERED_IDENTIFIER_LIMIT);
    let result = identifier;
    while (this.#isTaken(result)) {
      const number = (this.#collisions.get(stem) ?? 1) + 1;
      this.#collisions.set(stem, number);
      result = this.masker.redact(`${stem} ~${number}`, SHORTEN.identifier);
    }
    this.#identifiers.add(result);
    this.#madeIdentifiers.add(result);
    return result;
  }

  #isTaken(identifier: string): boolean {
    if (!STAND_IN.test(identifier)) {
      for (const plain of this.#plainIdentifiers) this.#identifiers.add(plain);
      this.#plainIdentifiers = [];
    }
    return this.#identifiers.has(identifier);
  }
}

function isPlainLabel(text: string): boolean {
  return text.length <= LABEL_LIMIT && !BEYOND_ONE_PLAIN_LINE.test(text);
}
