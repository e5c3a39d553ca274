import { InputError } from '../common/error.ts';
import type { Report } from '../model/report.ts';
import { inertJson } from './log-text.ts';

const NO_RUNS = '"runs":[]';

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

/** The text of `toJson`, a run at a time. As one text it would be copied whole to be searched, and again to be written. */
export function reportJsonPieces(report: Report): string[] {
  // Inside a string the quotes would be escaped, and no field before the runs has this name.
  const frame = toJson({ ...report, runs: [] });
  const start = frame.indexOf(NO_RUNS) + NO_RUNS.indexOf(']');
  const runs = report.runs.map((run, index) => (index > 0 ? ',' : '') + inertJson(JSON.stringify(run)));
  return [frame.slice(0, start), ...runs, frame.slice(start)];
}
