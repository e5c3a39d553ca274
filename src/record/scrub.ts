/* Masks what a recorder is about to write, by the same rules as a report. */
import { cleanText } from '../redact/clean.ts';
import { cutEnd } from '../redact/cut.ts';
import { MarkerBook } from '../redact/marker-book.ts';
import { CUT } from '../redact/marks.ts';
import { Masker } from '../redact/masker.ts';
import { classifyName, isPlaceholder } from '../redact/secrets/secret-names.ts';
import type { Span } from '../redact/span.ts';
import { inspectJson } from '../redact/secrets/inspect-json.ts';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export const REDACTED = '[redacted]';

const LONGEST_TEXT = 2000;
const LONGEST_SCANNED = 32_000;
const LONGEST_KEY = 200;
const DEEPEST = 12;
const MOST_VALUES = 2000;

/** Many processes' files meet in one report, where equal numbers would claim equal values. */
class UnnumberedMarks extends MarkerBook {
  override markerFor(): string {
    return REDACTED;
  }
}

/** A secret that it has seen once is also masked in all later text. */
export class Scrubber {
  readonly #masker: Masker;

  constructor(redact: readonly string[] = []) {
    this.#masker = new Masker(redact, new UnnumberedMarks());
  }

  /** From now on `id` is written as `hash`. */
  addIdentity(id: string, hash: string): void {
    this.#masker.known.addIdentity(id, hash);
  }

  /** `findMore` names further spans to mask in the cleaned text. */
  text(text: string, limit = LONGEST_TEXT, findMore?: (cleaned: string) => Span[]): string {
    const cleaned = scannedPart(text);
    this.#masker.study(cleaned);
    return this.#masker.redact(cleaned, (masked) => cutEnd(masked, limit), findMore?.(cleaned));
  }

  /** A masked, bounded copy that `JSON.stringify` accepts, whatever `value` is. */
  json(value: unknown): Json {
    const copy = plainCopy(value, [], { left: MOST_VALUES }) ?? null;
    this.learn(copy);
    return this.#mask(copy, false);
  }

  /** The secrets in a JSON value are masked in all later text. */
  learn(value: unknown): void {
    const secrets = new Set<string>();
    inspectJson(value, secrets);
    for (const secret of secrets) this.#masker.known.addSecret(secret, 'secret');
    JSON.stringify(value, (_, item: unknown) => {
      if (typeof item === 'string') this.#masker.study(scannedPart(item));
      return item;
    });
  }

  /** Like `text`, but uncut, and a secret by its name alone goes whole. */
  field(name: string, text: string, findMore: (cleaned: string) => Span[]): string {
    return classifyName(name) === 'secret' && !isPlaceholder(text)
      ? REDACTED
      : this.text(text, Infinity, findMore);
  }

  #mask(value: Json, isSecret: boolean): Json {
    if (typeof value === 'string') return isSecret && !isPlaceholder(value) ? REDACTED : this.text(value);
    if (typeof value === 'number') return isSecret ? REDACTED : value;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return this.#maskList(value, isSecret);
    const entries = new Map<string, Json>();
    for (const [key, item] of Object.entries(value)) {
      const masked = this.text(key, LONGEST_KEY);
      // Headers and variables also come as { name, value }.
      const name = key === 'value' && typeof value.name === 'string' ? value.name : key;
      entries.set(
        entries.has(masked) ? `${masked} ${entries.size}` : masked,
        this.#mask(item, (isSecret && key === 'value') || classifyName(name) === 'secret'),
      );
    }
    return Object.fromEntries(entries);
  }

  /** In a command line, a flag says what the next item is. */
  #maskList(items: Json[], isSecret: boolean): Json[] {
    return items.map((item, index) => {
      const flag = items[index - 1];
      if (typeof item !== 'string' || typeof flag !== 'string' || !/^--?[\w-]+$/.test(flag))
        return this.#mask(item, isSecret);
      if (item.startsWith('-')) return this.#mask(item, isSecret);
      if (classifyName(flag) === 'secret') return this.#mask(item, true);
      const pair = this.text(`${flag} ${item}`);
      return pair.startsWith(`${flag} `) ? this.#mask(pair.slice(flag.length + 1), isSecret) : REDACTED;
    });
  }
}

/** Bounds the work. The last word goes too, since a rule may not know half a secret. */
export function scannedPart(text: string): string {
  if (text.length <= LONGEST_SCANNED) return cleanText(text);
  const start = cleanText(text.slice(0, LONGEST_SCANNED));
  return start.slice(0, Math.max(start.lastIndexOf(' '), start.lastIndexOf('\n')) + 1) + CUT;
}

function plainCopy(value: unknown, ancestors: object[], budget: { left: number }): Json | undefined {
  budget.left--;
  if (typeof value === 'string') return scannedPart(value);
  if (typeof value === 'bigint') return scannedPart(String(value));
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value === 'boolean' || value === null) return value;
  if (typeof value !== 'object') return undefined;
  if (ancestors.includes(value)) return '[circular]';
  if (ancestors.length >= DEEPEST) return CUT;
  return unlessUnreadable(() => copyObject(value, [...ancestors, value], budget));
}

function copyObject(object: object, ancestors: object[], budget: { left: number }): Json {
  if (object instanceof Date || object instanceof URL) return object.toJSON();
  if (ArrayBuffer.isView(object)) return `[${object.byteLength} bytes]`;
  const entries: [string, Json | undefined][] = [];
  for (const key of Array.isArray(object) ? object.keys() : Object.keys(object)) {
    if (budget.left <= 0) {
      entries.push([CUT, CUT]);
      break;
    }
    const item = unlessUnreadable(() => plainCopy(Reflect.get(object, key), ancestors, budget));
    entries.push([String(key), item]);
  }
  return Array.isArray(object)
    ? entries.map(([, item]) => item ?? null)
    : Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
}

/** A getter or a proxy can throw. */
function unlessUnreadable(read: () => Json | undefined): Json | undefined {
  try {
    return read();
  } catch {
    return '[unreadable]';
  }
}
