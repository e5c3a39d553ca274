import { isObject } from '../input/json.ts';
import { cleanText } from '../redact/clean.ts';
import { findSecrets } from '../redact/secrets/scan.ts';
import type { Range } from '../redact/span.ts';
import { programsOf, tokensOf } from './shell.ts';

const SHORTEST_ECHO = 8;
/** Shorter lines, such as `return x;`, turn up in errors by chance. */
const SHORTEST_ECHOED_LINE = 12;
/** A step's summary shows these anyway. */
const SHOWN_FIELDS = new Set(['file_path', 'notebook_path', 'path', 'workdir', 'subagent_type', 'skill']);
/** An option, a file, or a word that an error may use by chance. */
const HARMLESS_ARGUMENT = /^(?:-[\w-]*|[a-z]+|[\w@~.-]*\/[\w@./-]*|[\w.-]+\.[a-z]\w{0,5})$/;
/** How far before a secret its name or scheme may end. */
const SECRET_CONTEXT = 40;

/** Puts `[input]` where an error quotes its call's input: a text, a line of one, or a command's argument. */
export function withoutInput(error: string, input: unknown): string {
  let text = cleanText(error);
  for (const echo of [...new Set(possibleEchoes(input))].sort((a, b) => b.length - a.length)) {
    if (!text.includes(echo)) continue;
    const secrets = findSecrets(text);
    text = text.replaceAll(echo, (_, start: number, whole: string) =>
      secrets.some((secret) => wouldDisguise(whole, { start, end: start + echo.length }, secret))
        ? echo
        : '[input]',
    );
  }
  return text;
}

/** A search for `ghp_abcd` or `Authorization` must not take away what the secret beside it is recognised by. */
function wouldDisguise(text: string, echo: Range, secret: Range): boolean {
  if (secret.start >= echo.end) {
    return secret.start - echo.end <= SECRET_CONTEXT && !text.slice(echo.end, secret.start).includes('\n');
  }
  const holdsItWhole = echo.start <= secret.start && secret.end <= echo.end;
  return secret.end > echo.start && !holdsItWhole;
}

function* possibleEchoes(input: unknown): Generator<string> {
  const pending = [input];
  while (pending.length > 0) {
    const value = pending.pop();
    if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isObject(value)) {
      for (const [field, item] of Object.entries(value)) {
        if (field === 'command' && typeof item === 'string') pending.push(hiddenPartsOf(item));
        else if (!SHOWN_FIELDS.has(field)) pending.push(item);
      }
    } else if (typeof value === 'string' && value.trim().length >= SHORTEST_ECHO) {
      yield* [value.trim(), JSON.stringify(value).slice(1, -1)];
      // A patch's lines are quoted without their signs.
      const lines = value.split('\n').map((line) => line.replace(/^[+-]/, '').trim());
      yield* lines.filter((line) => line.length >= SHORTEST_ECHOED_LINE);
    }
  }
}

function hiddenPartsOf(command: string): string[] {
  const shown = programsOf(command) ?? '';
  const values = tokensOf(command).map((word) =>
    word.replace(/^[\w-]+=/, '').replace(/^(['"])([^]*)\1$/, '$2'),
  );
  return [command, ...values.filter((value) => !HARMLESS_ARGUMENT.test(value))].filter(
    (part) => !shown.includes(part),
  );
}
