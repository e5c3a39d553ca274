import { hash } from 'node:crypto';
import { detached } from '../input/detached.ts';
import { readScreenshot } from '../input/screenshot.ts';
import type { SourceLog } from '../input/source-log.ts';
import type { Content, ContentKind, Image, Withheld } from '../model/evidence.ts';
import { remembered } from '../common/remembered.ts';
import { cleanText } from './clean.ts';
import { startOf } from './long-content.ts';
import { Archive } from './quotes/archive.ts';
import { COMMON_LOGIN, WithheldStore } from './quotes/withheld.ts';
import { findSecrets } from './secrets/scan.ts';
import { shapeOf, shapeOfLength } from './shape.ts';
import { inspectJson } from './secrets/inspect-json.ts';
import type { MarkerKind } from './span.ts';

/** `JSON.stringify` recurses, and its indentation grows with the square of the depth. */
const DEEPEST_CONTENT = 40;

export interface IntakeOptions {
  includeContent?: boolean;
  screenshots?: boolean;
  /** The project whose instruction files the report gets. */
  instructions?: string;
}

/** How a format hands over anything that is more than a label or a message. */
export class Intake {
  /** Raw session and target ids, and the hashes that replace them wherever they appear. */
  readonly identities = new Map<string, string>();
  readonly secrets = new Set<string>();
  /** Those in content that was too long to hold whole. */
  readonly secretsInCut = new Map<string, MarkerKind>();
  /** Most shapes repeat, and keeping one object for each spares memory and the garbage collector. */
  readonly #withheld = remembered((title: string, kind: ContentKind, shape: string): Withheld => ({
    type: 'withheld',
    title,
    kind,
    shape,
  }));
  readonly #shapeOfLength = remembered(shapeOfLength);
  readonly #archive = new Archive();

  constructor(private readonly options: IntakeOptions) {}

  /** Whether it is worth building anything that only content would show, such as a diff. */
  get keepsContent(): boolean {
    return this.options.includeContent ?? false;
  }

  /** Whether commands will be held against a project's rules. */
  get keepsCommandForms(): boolean {
    return this.options.instructions !== undefined;
  }

  /** One for each run, or for each part that may join one. List it in the run's `withheld`. */
  forRun(): RunIntake {
    return new RunIntake(this, this.#archive);
  }

  /** Returns the id's hash, which also replaces the id wherever it is quoted. */
  identity(id: string): string {
    const known = this.identities.get(id);
    if (known !== undefined) return known;
    const hashed = hashedId(id);
    this.identities.set(id, hashed);
    return hashed;
  }

  /** Takes each match of the global `pattern` in a source's path as an identity. Returns their hashes. */
  identitiesInPath(path: string, pattern: RegExp): string[] {
    return path.match(pattern)?.map((id) => this.identity(id)) ?? [];
  }

  /** Remembers the values under secret-named keys anywhere in `value`, to mask them where they are quoted. */
  learnSecrets(value: unknown): void {
    inspectJson(value, this.secrets);
  }

  /** Text or JSON that stays out by default: only its shape is kept. Its secrets are learned. */
  content(title: string, kind: ContentKind, value: unknown, syntax?: string): Content | Withheld {
    const { size, depth } = inspectJson(value, this.secrets);
    const shape = typeof value === 'string' ? this.#shapeOfLength(value.length) : shapeOf(value, size);
    if (!this.options.includeContent || value === undefined) return this.#withheld(title, kind, shape);
    const shown = depth > DEEPEST_CONTENT ? pruned(value, DEEPEST_CONTENT) : value;
    const whole = typeof shown === 'string' ? shown : JSON.stringify(shown, null, 2);
    const text = startOf(whole, this.secretsInCut);
    return { type: 'content', title, kind, shape, text, syntax: typeof shown === 'string' ? syntax : 'json' };
  }

  /** `path` is as the trace gives it. The image is embedded only on request, and only from the trace's folder. */
  screenshot(title: string, path: string, source: SourceLog): Image | Withheld {
    const found = this.options.screenshots
      ? readScreenshot(path, source.absolutePath)
      : { refusal: 'not embedded without --screenshots' };
    return 'refusal' in found
      ? { type: 'withheld', title, kind: 'screenshot', shape: found.refusal }
      : { type: 'image', title, ...found };
  }
}

/** Takes the content of one run, so that quotes of it can be masked in that run. */
export class RunIntake extends WithheldStore {
  constructor(
    private readonly intake: Intake,
    archive: Archive,
  ) {
    super(archive);
  }

  get keepsContent(): boolean {
    return this.intake.keepsContent;
  }

  get keepsCommandForms(): boolean {
    return this.intake.keepsCommandForms;
  }

  /** Like `Intake.content`. `quotable` is the part of `value` that no message may quote. */
  content(
    title: string,
    kind: ContentKind,
    value: unknown,
    syntax?: string,
    quotable: unknown = value,
  ): Content | Withheld {
    this.withhold(kind, quotable);
    if (typeof value === 'string' && typeof quotable === 'string' && quotable !== value) {
      const withheld = new Set(quotable.split('\n'));
      const diagnostics = value.split('\n').filter((line) => !withheld.has(line));
      this.noteDiagnostic(detached(diagnostics.join('\n')));
    }
    return this.intake.content(title, kind, value, syntax);
  }

  /** A secret that the user typed is masked wherever it turns up. */
  protected override withholdText(kind: ContentKind, text: string): void {
    super.withholdText(kind, text);
    if (kind === 'prompt') this.learnSecretsIn(text);
  }

  /** For withheld text that is likely to name a secret which shown text repeats. Scanning all of it would be slow. */
  learnSecretsIn(given: string): void {
    const text = cleanText(given);
    for (const { kind, start, end, decoded, onlyHere } of findSecrets(text)) {
      const value = decoded ?? text.slice(start, end);
      if (!onlyHere && !(kind === 'user' && COMMON_LOGIN.test(value)))
        this.intake.secrets.add(detached(value));
    }
  }
}

function pruned(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === 0) return '(nested too deeply to show)';
  return Array.isArray(value)
    ? value.map((item) => pruned(item, depth - 1))
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, pruned(item, depth - 1)]));
}

export function hashedId(id: string): string {
  return `sha256:${hash('sha256', id).slice(0, 12)}`;
}
