import { isObject } from '../input/json.ts';
import { cleanText } from '../redact/clean.ts';
import { findSecrets } from '../redact/secrets/scan.ts';
import type { Range } from '../redact/span.ts';
import { readCommand } from './shell/index.ts';
import type { Action } from './types.ts';

const SHORTEST_ECHO = 8;
/** Shorter lines, such as `return x;`, turn up in errors by chance. */
const SHORTEST_ECHOED_LINE = 12;
/** A step's summary shows these anyway. */
const SHOWN_FIELD = /^(?:(?:file|notebook|absolute|dir)_?path|path|workdir|subagent_type|skill)$/i;
/** An option, a file, a module, or a word that an error may use by chance. */
const HARMLESS_ARGUMENT = /^(?:-[\w-]*|[a-z]+|[a-z_]+(?:\.\w+)+|[\w@~.-]*\/[\w@./-]*|[\w.-]+\.[a-z]\w{0,5})$/;
/** How far before a secret its name or scheme may end. */
const SECRET_CONTEXT = 40;

/** What an error may quote of its call's input: a text, a line of one, or a command's argument. Longest first. */
export function echoesOf(action: Action, input: unknown): string[] {
  const hidden = action.does === 'run' ? [hiddenPartsOf(action), action.script] : input;
  return [...new Set(textsIn(hidden))].sort((a, b) => b.length - a.length);
}

/** Puts `[input]` in their place. It also hides quotes that are too short to count as quotes elsewhere. */
export function withoutEchoes(error: string, echoes: readonly string[]): string {
  let text = cleanText(error);
  for (const echo of echoes) {
    if (!text.includes(echo)) continue;
    const secrets = findSecrets(text);
    text = text.replaceAll(echo, (_, start: number, whole: string) =>
      isInIdentifier(echo, whole, start) ||
      secrets.some((secret) => wouldDisguise(whole, { start, end: start + echo.length }, secret))
        ? echo
        : '[input]',
    );
  }
  return text;
}

function isInIdentifier(echo: string, text: string, start: number): boolean {
  return /^[a-z_]+$/.test(echo) && /\w/.test(text.charAt(start - 1) + text.charAt(start + echo.length));
}

/** A search for `ghp_abcd` or `Authorization` must not take away what the secret beside it is recognised by. */
function wouldDisguise(text: string, echo: Range, secret: Range): boolean {
  if (secret.start >= echo.end) {
    return secret.start - echo.end <= SECRET_CONTEXT && !text.slice(echo.end, secret.start).includes('\n');
  }
  const holdsItWhole = echo.start <= secret.start && secret.end <= echo.end;
  return secret.end > echo.start && !holdsItWhole;
}

function* textsIn(input: unknown): Generator<string> {
  const pending = [input];
  while (pending.length > 0) {
    const value = pending.pop();
    if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isObject(value)) {
      for (const [field, item] of Object.entries(value)) if (!SHOWN_FIELD.test(field)) pending.push(item);
    } else if (typeof value === 'string' && value.trim().length >= SHORTEST_ECHO) {
      yield* [value.trim(), JSON.stringify(value).slice(1, -1)];
      // A patch's lines are quoted without their signs.
      const lines = value.split('\n').map((line) => line.replace(/^[+-]/, '').trim());
      yield* lines.filter((line) => line.length >= SHORTEST_ECHOED_LINE);
    }
  }
}

function hiddenPartsOf({ command, dialect }: Action & { does: 'run' }): string[] {
  const { programs = '', commands } = readCommand(command, dialect);
  const values = commands.flatMap(({ args }) => args.map((word) => word.replace(/^[\w-]+=/, '')));
  return [command, ...values.filter((value) => !HARMLESS_ARGUMENT.test(value))].filter(
    (part) => !programs.includes(part),
  );
}
