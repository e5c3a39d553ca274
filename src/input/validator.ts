// Apart from validation.ts, since the installed package's declarations reach this file and have no `#records`.
import { isObject, type JsonObject } from './json.ts';

export interface Validator<T> {
  (this: { unknownFields: number }, value: unknown): value is T;
  /** Not ajv's own type, which the installed package's declarations could not import. */
  errors?: { instancePath: string; message?: string }[] | null;
}

/** A null says "not recorded", as a missing field does. Removes one that `value` just failed on, if any. */
export function dropRejectedNull(validator: Validator<unknown>, value: unknown): boolean {
  const keys = validator.errors?.[0]?.instancePath.split('/').slice(1) ?? [];
  const field = keys.pop() ?? '';
  const owner = keys.reduce((parent, key) => (parent as JsonObject | null | undefined)?.[key], value);
  return isObject(owner) && owner[field] === null && Reflect.deleteProperty(owner, field);
}

/** Names the field and the rule that it breaks, never the value. */
export function describeViolation(validator: Validator<unknown>): string {
  const error = validator.errors?.[0];
  const field = error?.instancePath.slice(1).replaceAll('/', '.') || 'it';
  return `${field} ${error?.message ?? 'is invalid'}`;
}
