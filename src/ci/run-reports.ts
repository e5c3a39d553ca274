import { append } from '../model/collections.ts';
import type { Report, Run, Source } from '../model/report.ts';
import { deriveReport } from '../redact/redact.ts';

/** Gives a function that makes the report of one run, with nothing in it of the others. */
export function runReportsOf(report: Report): (run: Run) => Report {
  const sourcesAt = new Map<string, Source[]>();
  for (const source of report.sources) append(sourcesAt, source.path, source);
  return (run) =>
    deriveReport(report, {
      runs: [run],
      sources: [...new Set(run.sources)].sort().flatMap((path) => sourcesAt.get(path) ?? []),
      instructions: run.session && report.instructions,
      baseline: report.baseline && { ...report.baseline, unpaired: [], fixed: undefined },
      untracedPasses: undefined,
    });
}
