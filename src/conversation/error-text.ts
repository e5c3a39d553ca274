import { detached } from '../input/detached.ts';
import { isObject, parseJson } from '../input/json.ts';
import type { RecognisedError } from '../model/call.ts';
import { echoesOf, withoutEchoes } from './input-echo.ts';
import type { Action } from './types.ts';
import { withoutWorkplace, type Workplace } from './workplace.ts';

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
