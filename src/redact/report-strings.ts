import { cleanText, toOneLine } from './clean.ts';
import { cutEnd, cutEndCounted } from './cut.ts';
import { excerpt } from './excerpt.ts';
import type { Masker } from './masker.ts';
import type { QuoteFinder } from './quotes.ts';
import { SeenStrings } from './seen-strings.ts';
import { MarkerTally } from './tally.ts';
import { forEachString, type Role, type Roles, type Visitor } from './walk.ts';

const LABEL_LIMIT = 500;
const SENTENCE_LIMIT = 2000;
const TEXT_LIMIT = 20_000;
/** Leaves room for the number that tells two identifiers apart, even if that is masked too. */
const NUMBERED_IDENTIFIER_LIMIT = 300;
const BEYOND_ONE_PLAIN_LINE = /[^ -~]/;

const SHORTEN: Record<Role, (masked: string) => string> = {
  label: (masked) => cutEnd(toOneLine(masked), LABEL_LIMIT),
  identifier: (masked) => cutEnd(toOneLine(masked), LABEL_LIMIT),
  sentence: (masked) => cutEnd(toOneLine(masked), SENTENCE_LIMIT),
  message: excerpt,
  text: (masked) => cutEndCounted(masked, TEXT_LIMIT),
};

/** The distinct strings of one report: each is studied once, then redacted once for each role it has. */
export class ReportStrings {
  readonly markers = new MarkerTally();
  readonly #labels = new SeenStrings();
  readonly #identifiers = new SeenStrings();
  /** The strings that may change or that hold a marker, with their results. The rest pass as they are. */
  readonly #notable = new Map<string, Partial<Record<Role, string>>>();
  readonly #collisions = new Map<string, number>();
  readonly #madeIdentifiers = new Set<string>();
  /** Studied, but not yet searched for known values. */
  #unsearched: string[] = [];
  /** An identifier was studied after another had been changed into the same text. */
  hasLateCollision = false;

  constructor(private readonly masker: Masker) {}

  /** Learns the secrets in every string of `root`. Returns whether it holds a message or a notable string. */
  study(root: object, roleOf: Roles): boolean {
    let mayChange = false;
    forEachString(root, roleOf, (text, role) => {
      const seen = role === 'identifier' ? this.#identifiers : this.#labels;
      if (seen.add(text)) this.#studyText(text);
      else if (role === 'identifier' && this.#madeIdentifiers.has(text)) this.hasLateCollision = true;
      mayChange ||= role === 'message' || this.#notable.has(text);
    });
    return mayChange;
  }

  /** Call when every secret is known. Returns whether one is quoted in a string that `study` let pass. */
  findKnownValues(): boolean {
    const notableBefore = this.#notable.size;
    for (const text of this.#unsearched)
      if (this.masker.known.find(text).length > 0) this.#notable.set(text, {});
    this.#unsearched = [];
    return this.#notable.size > notableBefore;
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

  #studyText(text: string): void {
    if (this.#notable.has(text)) return;
    const isPlain = text.length <= LABEL_LIMIT && !BEYOND_ONE_PLAIN_LINE.test(text);
    if (!isPlain) this.masker.studyAndRemember(cleanText(text));
    if (!isPlain || this.masker.study(text)) this.#notable.set(text, {});
    else this.#unsearched.push(text);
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
    while (!this.#identifiers.add(result)) {
      const number = (this.#collisions.get(stem) ?? 1) + 1;
      this.#collisions.set(stem, number);
      result = this.masker.redact(`${stem} ~${number}`, SHORTEN.identifier);
    }
    this.#madeIdentifiers.add(result);
    return result;
  }
}
