import type { Skipped } from '../load/read-file.ts';
import type { Report } from '../model/report.ts';
import { formatCount, plural } from '../common/units.ts';
import { describeProblems } from '../output/wording/report.ts';
import { inertInLog } from '../output/log-text.ts';
import { redactText, type RedactOptions } from '../redact/redact.ts';

const PROBLEMS_SHOWN = 3;

/** Standard error ends up in public CI logs, so it is masked like the report and holds no command for them. */
export function tell(line: string, options?: RedactOptions): void {
  process.stderr.write(`${inertInLog(redactText(line, options))}\n`);
}

export function warnOfSkipped({ named, others }: Skipped, options?: RedactOptions): void {
  const shown = named.slice(0, PROBLEMS_SHOWN);
  for (const line of shown) tell(`Warning: ${line}`, options);
  const count = others + named.length - shown.length;
  if (count > 0) tell(`Skipped ${plural(count, shown.length > 0 ? 'more file' : 'file')} with no trace.`);
}

export function warnIfIncomplete(report: Report, lead = 'Incomplete'): void {
  const lines = describeProblems(report);
  for (const line of lines.slice(0, PROBLEMS_SHOWN)) tell(`${lead}: ${line}`);
  if (lines.length > PROBLEMS_SHOWN) tell(`${lead}: and ${formatCount(lines.length - PROBLEMS_SHOWN)} more.`);
}
