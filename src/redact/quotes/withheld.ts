import { Fingerprints } from '../../common/fingerprints.ts';
import type { WithheldTexts } from '../../model/draft.ts';
import type { ContentKind } from '../../model/evidence.ts';
import { cleanText } from '../clean.ts';
import { SHORTEST_SECRET } from '../secrets/known-values.ts';
import { Archive, TextList } from './archive.ts';
import { passwordsIn } from './passwords.ts';
import { comparedForm, NO_TEXT, plainForm } from './plain-form.ts';
import { WINDOW, type WantedWindows } from './windows.ts';

/** What a window was found in. */
export type Origin = 'prompt' | 'answer' | 'other';

const DIAGNOSTIC = 'diagnostic';
/** What a person or a model writes after seeing an error, and so may repeat it in. */
const WRITTEN = new Set<string>(['prompt', 'answer', 'thinking', 'input'] satisfies ContentKind[]);
/** These say what a part of a message is. */
const TAG_KEYS = new Set(['role', 'type']);
const HOME = /^(?:\/home|\/Users|(?:[A-Za-z]:|\/mnt\/[a-z])[\\/]Users)[\\/]([^\\/\n]{2,40})(?:[\\/]|$)/;
/** Accounts that name nobody, and are words that errors use. */
export const COMMON_LOGIN =
  /^(?:users?|runner|node|ubuntu|admin|administrator|app|test|dev|ci|git|build|agent|sandbox|shared|public|default|me|work|code|claude|codex|openhands|openclaw)$/i;
/** A title where a test is declared, or where a runner lists it. */
const TEST_TITLE =
  /\b(?:it|test|describe|suite|context|Run|DisplayName)(?:\.\w{1,12}){0,2}[( ]\s{0,40}(['"`])(?:(?!\1).){1,300}\1|^[ \t]{0,40}(?:[✓✔√✗✘✖×▶]|(?:not )?ok \d{1,6} -|# Subtest:) .*/gm;

/** An error that an output shows again, as when a log is read or a script prints what it caught. */
const EXCEPTION = /(?:Error|Exception): .*/g;

/** Where the wanted windows are in the first `searched` texts. */
export interface Sightings extends Record<Origin | typeof DIAGNOSTIC, Fingerprints> {
  wanted: WantedWindows;
  searched: number;
}

/** The texts that stay out of one run's report, kept to find quotes of them. */
export class WithheldStore implements WithheldTexts {
  /** Prompts that are too short for a window, or one word that may pass for a name. They count when quoted whole. */
  shortPrompts?: Set<string>;
  /** Login names, and passwords that the user typed. Each counts as a whole word, however short. */
  words?: Map<string, 'user' | 'secret'>;
  /** Names that are safe by how they were made, such as a command's programs. None is a quote. */
  names?: Set<string>;
  readonly #texts = new TextList();
  #lastSightings?: Sightings;

  constructor(private readonly archive = new Archive()) {}

  /** Grows with each text, so that a follower can tell when to look again. */
  get size(): number {
    return this.#texts.length + (this.shortPrompts?.size ?? 0) + (this.words?.size ?? 0);
  }

  get isLost(): boolean {
    return this.#texts.isLost;
  }

  withhold(kind: ContentKind, value: unknown): void {
    const pending = [value];
    while (pending.length > 0) {
      const next = pending.pop();
      if (typeof next === 'string') this.withholdText(kind === 'typed text' ? 'prompt' : kind, next);
      else if (Array.isArray(next)) for (const item of next) pending.push(item);
      else if (typeof next === 'object' && next !== null)
        for (const [key, item] of Object.entries(next)) {
          if (key.length >= WINDOW && key.includes(' ')) pending.push(key);
          if (!TAG_KEYS.has(key) || typeof item !== 'string' || item.length >= WINDOW) pending.push(item);
        }
    }
  }

  /** What is written after this diagnostic may repeat it without masking it. */
  noteDiagnostic(text: string): void {
    // Its repeat is likely to have spaces around it.
    if (text.length >= WINDOW)
      this.archive.add(this.#texts, DIAGNOSTIC, ` ${comparedForm(cleanText(text))} `);
  }

  noteNames(...names: (string | undefined)[]): void {
    for (const name of names) if (name) (this.names ??= new Set()).add(name);
  }

  /** Asked again for the same windows, as when a file grows, it reads only the new texts. */
  search(wanted: WantedWindows): Sightings {
    const last = this.#lastSightings;
    const isKnown = last && [...wanted.texts].every((text) => last.wanted.texts.has(text));
    const sightings = isKnown ? last : noSightings(wanted);
    this.#texts.forEach(sightings.searched, (kind, text) => addSightings(sightings, kind, text));
    sightings.searched = this.#texts.length;
    if (this.#texts.isLarge) this.#lastSightings = sightings;
    return sightings;
  }

  protected withholdText(kind: ContentKind, text: string): void {
    const login = HOME.exec(text)?.[1];
    if (login && !COMMON_LOGIN.test(login)) (this.words ??= new Map()).set(login, 'user');
    if (text.length >= WINDOW) this.archive.add(this.#texts, kind, searchable(kind, text));
    if (kind !== 'prompt') return;
    for (const password of passwordsIn(text)) (this.words ??= new Map()).set(password, 'secret');
    if (text.length > 10 * WINDOW) return;
    const prompt = plainForm(cleanText(text)).trim();
    if (prompt.length >= SHORTEST_SECRET && (prompt.length < WINDOW || !prompt.includes(' ')))
      (this.shortPrompts ??= new Set()).add(prompt);
  }
}

function noSightings(wanted: WantedWindows): Sightings {
  const none = (): Fingerprints => new Fingerprints();
  return { wanted, searched: 0, prompt: none(), answer: none(), other: none(), diagnostic: none() };
}

function originOf(kind: string): Origin | typeof DIAGNOSTIC {
  return kind === 'prompt' || kind === 'answer' || kind === DIAGNOSTIC ? kind : 'other';
}

/** Made once, since a followed run is searched again for each new message. */
function searchable(kind: ContentKind, text: string): string {
  const cleaned = cleanText(text);
  const titleless = originOf(kind) === 'other' ? cleaned.replace(TEST_TITLE, NO_TEXT) : cleaned;
  return comparedForm(kind === 'output' ? titleless.replace(EXCEPTION, NO_TEXT) : titleless);
}

function addSightings(sightings: Sightings, kind: string, text: string): void {
  const found = sightings[originOf(kind)];
  const mayRepeat = WRITTEN.has(kind);
  sightings.wanted.forEachIn(text, (hash, check) => {
    if (!mayRepeat || !sightings.diagnostic.has(hash, check)) found.add(hash, check);
  });
}
