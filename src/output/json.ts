import { inertJson } from './ci/log-text.ts';

/** JSON is often printed in a CI log, so it holds no command for one. */
export function toJson(value: unknown, indent?: number): string {
  return `${inertJson(JSON.stringify(value, null, indent))}\n`;
}
