import { isObject, parseJson } from '../input/json.ts';

/** Agents log a provider's error as its JSON body, in which the sentence comes last. This keeps the sentence. */
export function withoutEnvelope(error: string): string {
  const start = error.indexOf('{');
  const body = start < 0 ? undefined : parseJson(error.slice(start));
  if (!isObject(body) || !isObject(body.error) || typeof body.error.message !== 'string') return error;
  const { message, code, type } = body.error;
  const kind = [code, type].find((value) => typeof value === 'string');
  return `${error.slice(0, start)}${message}${kind ? ` (${kind})` : ''}`;
}
