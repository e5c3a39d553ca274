import { objectsIn } from '../../conversation/parts.ts';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { ContentKind, Evidence } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import type { Intake, RunIntake } from '../../redact/intake.ts';
import { keepOrigins, originOf, RAW_ID } from '../../redact/origins.ts';
import { present } from '../facts.ts';
import { NONE } from '../shared.ts';

const RAW_ID_MIN_LENGTH = 26;
const SHA256 = /^sha256:[0-9a-f]{12}/;
const CODE = /^[\w .-]{1,60}(?=:|$)/;
const PRIVATE_TEXT_KEYS = new Set([
  'prompt',
  'question',
  'system',
  'text',
  'composerText',
  'value',
  'expected',
  'actual',
]);
const PRIVATE_TEXT_DEPTH = 5;
const MOST_SHARED_VALUES = 10_000;

const sharedOrigin = remembered(originOf);

/** Takes single values out of records. A value of the wrong type counts as not recorded. */
export class Picker {
  readonly #shared = new Map<string, unknown>();
  #withheld?: RunIntake;

  constructor(readonly intake: Intake) {}

  /** A label or message, with each URL cut to its origin and each session or target id hashed. */
  text(value: unknown): string | undefined {
    if (typeof value !== 'string' || value === '') return undefined;
    const text = keepOrigins(value);
    return text.length < RAW_ID_MIN_LENGTH ? text : text.replace(RAW_ID, (id) => this.intake.identity(id));
  }

  texts(value: unknown): string[] {
    return Array.isArray(value) && value.length > 0 ? present(value.map((item) => this.text(item))) : NONE;
  }

  /** Warnings and fallbacks are written `code` or `code: error text`; only the code is a label. */
  codes(value: unknown): string | undefined {
    return present(this.texts(value).map((text) => CODE.exec(text)?.[0])).join(', ') || undefined;
  }

  /** Of a field that holds one URL, which may contain spaces or have no host. */
  origin(value: unknown): string | undefined {
    return typeof value === 'string' ? sharedOrigin(value) : undefined;
  }

  /** A raw id and agbrowse's own hash of it give the same result, which makes it the key of a join. */
  identity(value: unknown): string | undefined {
    if (typeof value !== 'string' || value === '') return undefined;
    return SHA256.exec(value)?.[0] ?? this.intake.identity(value);
  }

  content(title: string, kind: ContentKind, value: unknown): Evidence | undefined {
    if (value === undefined || value === null) return undefined;
    // A message has its URLs cut, and so has a quote in it.
    return this.#store().content(title, kind, value, undefined, this.text(value) ?? value);
  }

  /** What was withheld since the last call. Each part that can join a run ends with this. */
  takeWithheld(): RunIntake[] {
    const taken = this.#withheld ? [this.#withheld] : NONE;
    this.#withheld = undefined;
    return taken;
  }

  #store(): RunIntake {
    return (this.#withheld ??= this.intake.forRun());
  }

  /** The fields of `record` that `shown` does not name, as content. */
  otherFields(title: string, record: JsonObject, shown: ReadonlySet<string>): Evidence | undefined {
    const others = Object.entries(record).filter(([key, value]) => !shown.has(key) && value !== null);
    return others.length > 0 ? this.content(title, 'other', Object.fromEntries(others)) : undefined;
  }

  /** Prompts and typed text, in the form that a quote of them has after `text`. */
  withholdPrivateTexts(record: object, depth = PRIVATE_TEXT_DEPTH): void {
    for (const [key, value] of Object.entries(record) as [string, unknown][]) {
      if (typeof value === 'string' && PRIVATE_TEXT_KEYS.has(key))
        this.#store().withhold('prompt', this.text(value));
      else if (typeof value === 'object' && value && depth > 0) this.withholdPrivateTexts(value, depth - 1);
    }
  }

  screenshot(path: unknown, source: SourceLog): Evidence | undefined {
    return typeof path === 'string' ? this.intake.screenshot('Screenshot', path, source) : undefined;
  }

  /** The kinds of the saved files, and the screenshots among them. Their names stay out. */
  artifacts(value: unknown, source: SourceLog, folder = ''): Artifacts | undefined {
    const artifacts = objectsIn(value);
    if (artifacts.length === 0) return undefined;
    const images = artifacts.filter(({ kind, path }) => kind === 'screenshot' && typeof path === 'string');
    return {
      kinds: artifacts.map(({ kind }) => this.text(kind) ?? 'file').join(', '),
      screenshots: present(images.map(({ path }) => this.screenshot(`${folder}${path as string}`, source))),
    };
  }

  /** One object for all equal values, since most of a long trace repeats itself. */
  share<T extends object>(value: T): T {
    const key = JSON.stringify(value);
    const known = this.#shared.get(key) as T | undefined;
    if (!known && this.#shared.size < MOST_SHARED_VALUES) this.#shared.set(key, value);
    return known ?? value;
  }
}

export interface Artifacts {
  kinds: string;
  screenshots: Evidence[];
}
