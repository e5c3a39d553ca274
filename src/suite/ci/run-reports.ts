import { groupBy } from '../../common/collections.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import type { Report, Run } from '../../model/report.ts';
import { deriveReport } from '../../redact/redact.ts';
import type { BaselineAccount } from './baseline.ts';

/** Gives a function that makes the report of one run, with nothing in it of the others on either side. */
export function runReportsOf(report: Report, baseline: BaselineAccount | undefined): (run: Run) => Report {
  const sourcesAt = groupBy(report.sources, ({ path }) => path);
  // With no counterpart, any damage may be why there is none.
  const hasIntactCounterpart = ({ comparison }: Run): boolean =>
    comparison?.good !== undefined &&
    baseline?.damagedRuns.has(withoutMarkerNumbers(comparison.good.id)) === false;

  return (run) =>
    deriveReport(report, {
      runs: [run],
      sources: [...new Set(run.sources)].sort().flatMap((path) => sourcesAt.get(path) ?? []),
      instructions: run.session && report.instructions,
      baseline: report.baseline && {
        status: report.baseline.status,
        complete: report.baseline.complete || hasIntactCounterpart(run),
        unpaired: [],
      },
      untracedPasses: undefined,
      history: undefined,
    });
}
