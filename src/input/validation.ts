import type { Records } from '#records';
import validatorsOf from '#validators';
import type { ReportData } from '../model/report.ts';
import type { Validator } from './validator.ts';

type Schemas = Records & { report: ReportData };

/** What passes the validator of this name. The build derives it from the schema. */
export type RecordOf<Name extends keyof Schemas> = Schemas[Name];

/**
 * The compiled check for `schemas/<name>.schema.json`, or for one of its `$defs` as `<name>#<def>`.
 * It counts the fields that the schema does not list, except in objects with `additionalProperties`.
 */
export function validatorFor<Name extends keyof Schemas>(name: Name): Validator<RecordOf<Name>> {
  type T = RecordOf<Name>;
  let compiled: Validator<T> | undefined;
  // Loaded at the first call, so that a report pays only for the formats that it meets.
  const validator: Validator<T> = function (value): value is T {
    compiled ??= validatorsOf(name.split('#')[0]!)[name] as Validator<T>;
    const isValid = compiled.call(this, value);
    validator.errors = compiled.errors;
    return isValid;
  };
  return validator;
}
