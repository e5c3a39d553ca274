import { InputError } from '../common/error.ts';
import { inertJson } from './log-text.ts';

/** JSON is often printed in a CI log, so it holds no command for one. */
export function toJson(value: unknown, indent?: number): string {
  try {
    return `${inertJson(JSON.stringify(value, null, indent))}\n`;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError(
      "The JSON would pass Node's limit of 536 million characters for one text; select runs with --run or --since, or write HTML.",
    );
  }
}
