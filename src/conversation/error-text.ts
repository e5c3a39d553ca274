import { recognise, type Recognised } from '../diagnose/diagnostics/index.ts';
import { detached } from '../input/detached.ts';
import { isObject, parseJson } from '../input/json.ts';
import type { RecognisedError } from '../model/call.ts';
import { echoesOf, withoutEchoes } from './input-echo.ts';
import type { Action } from './types.ts';
import { withoutWorkplace, type Workplace } from './workplace.ts';

/** A program or a cmdlet says its name first. A level, as in a log's `error: …`, is none, but for ripgrep's on a pattern. */
const COMPLAINT =
  /^(?!(?:error|fatal|panic|warning|npm)\b)(?:(?:\/[\w/]+\/)?(?:-?[a-z]+|\(eval\)):(?:\d+:)? |[A-Z]\w+-\w+ ?: )|^[Cc]ommand timed out|^error: (?:un(?:closed|opened) |repetition |look-around)/;

/** For a command that prints files, whose own text may look like any diagnostic. */
export function recogniseComplaints(output: string, programs = ''): Recognised {
  const lines = output.split('\n');
  const hasGit = /\bgit /.test(programs);
  const complains = (line: string): boolean => COMPLAINT.test(line) || (hasGit && line.startsWith('fatal: '));
  const found = recognise(lines.filter(complains).join('\n'));
  return { ...found, rest: [...lines.filter((line) => !complains(line)), found.rest].join('\n') };
}

/** With relative paths, and without what they quote of the call's input. */
export function showableErrors(
  errors: readonly RecognisedError[],
  workplace: Workplace,
  action: Action,
  input: unknown,
): RecognisedError[] {
  const echoes = echoesOf(action, input);
  return errors.map(({ test, file, message, ...others }) => ({
    ...others,
    ...(test !== undefined && { test: withoutWorkplace(test, workplace) }),
    ...(file !== undefined && { file: withoutWorkplace(file, workplace) }),
    ...(message !== undefined && { message: withoutWorkplace(withoutEchoes(message, echoes), workplace) }),
  }));
}

/** Agents log a provider's error as its JSON body. This keeps the body's sentence. */
export function apiErrorText(error: string | undefined, workplace: Workplace): string | undefined {
  return error ? detached(withoutWorkplace(withoutEnvelope(error), workplace)) : undefined;
}

function withoutEnvelope(error: string): string {
  const start = error.indexOf('{');
  const body = start < 0 ? undefined : parseJson(error.slice(start));
  if (!isObject(body) || !isObject(body.error) || typeof body.error.message !== 'string') return error;
  const { message, code, type } = body.error;
  const kind = [code, type].find((value) => typeof value === 'string');
  return `${error.slice(0, start)}${message}${kind ? ` (${kind})` : ''}`;
}
