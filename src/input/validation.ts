import validators from '#validators';
import type { ErrorObject } from 'ajv';

export interface Validator<T> {
  (this: { unknownFields: number }, value: unknown): value is T;
  errors?: ErrorObject[] | null;
}

/**
 * The compiled check for `schemas/<name>.schema.json`, or for one of its `$defs` as `<name>#<def>`.
 * It counts the fields that the schema does not list, except in objects with `additionalProperties`.
 */
export function validatorFor<T>(name: string): Validator<T> {
  const validator = validators[name];
  if (!validator) throw new Error(`No schema is named ${name}.`);
  return validator as Validator<T>;
}

/** Names the field and the rule that it breaks, never the value. */
export function describeViolation(validator: Validator<unknown>): string {
  const error = validator.errors?.[0];
  const field = error?.instancePath.slice(1).replaceAll('/', '.') || 'it';
  return `${field} ${error?.message ?? 'is invalid'}`;
}
