import type { Report } from '../model/report.ts';
import { formatCount } from '../model/units.ts';
import { describeLocation } from '../model/wording.ts';
import { redactText, type RedactOptions } from '../redact/redact.ts';

const PROBLEMS_SHOWN = 3;

/** Standard error ends up in public CI logs, so it is masked like the report. */
export function tell(line: string, options?: RedactOptions): void {
  process.stderr.write(`${redactText(line, options)}\n`);
}

export function warnIfIncomplete({ sources }: Report): void {
  const lines = sources.flatMap(({ path, problems }) =>
    problems.map(({ line, message }) => `${describeLocation({ path, line })}: ${message}`),
  );
  for (const line of lines.slice(0, PROBLEMS_SHOWN)) tell(`Incomplete: ${line}`);
  if (lines.length > PROBLEMS_SHOWN)
    tell(`Incomplete: and ${formatCount(lines.length - PROBLEMS_SHOWN)} more.`);
}
