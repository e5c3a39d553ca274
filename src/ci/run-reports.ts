import { groupBy } from '../model/collections.ts';
import type { Report, Run } from '../model/report.ts';
import { deriveReport } from '../redact/redact.ts';

/** Gives a function that makes the report of one run, with nothing in it of the others. */
export function runReportsOf(report: Report): (run: Run) => Report {
  const sourcesAt = groupBy(report.sources, ({ path }) => path);
  return (run) =>
    deriveReport(report, {
      runs: [run],
      sources: [...new Set(run.sources)].sort().flatMap((path) => sourcesAt.get(path) ?? []),
      instructions: run.session && report.instructions,
      baseline: report.baseline && { ...report.baseline, unpaired: [], fixed: undefined },
      untracedPasses: undefined,
    });
}
