import validatorsOf from '#validators';
import { isObject, type JsonObject } from './json.ts';

export interface Validator<T> {
  (this: { unknownFields: number }, value: unknown): value is T;
  /** Not ajv's own type, which the installed package's declarations could not import. */
  errors?: { instancePath: string; message?: string }[] | null;
}

/**
 * The compiled check for `schemas/<name>.schema.json`, or for one of its `$defs` as `<name>#<def>`.
 * It counts the fields that the schema does not list, except in objects with `additionalProperties`.
 */
export function validatorFor<T>(name: string): Validator<T> {
  let compiled: Validator<T> | undefined;
  // Loaded at the first call, so that a report pays only for the formats that it meets.
  const validator: Validator<T> = function (value): value is T {
    compiled ??= compiledValidator<T>(name);
    const isValid = compiled.call(this, value);
    validator.errors = compiled.errors;
    return isValid;
  };
  return validator;
}

function compiledValidator<T>(name: string): Validator<T> {
  const validator = validatorsOf(name.split('#')[0]!)[name];
  if (!validator) throw new Error(`No schema is named ${name}.`);
  return validator as Validator<T>;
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
