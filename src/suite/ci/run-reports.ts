import { groupBy } from '../../common/collections.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import type { Report, Run } from '../../model/report.ts';
import { deriveReport } from '../../redact/redact.ts';

/** Gives a function that makes the report of one run, with nothing in it of the others on either side. */
export function runReportsOf(report: Report, baseline: Report | undefined): (run: Run) => Report {
  const sourcesAt = groupBy(report.sources, ({ path }) => path);
  const damaged = baseline && damagedRunsIn(baseline);
  // With no counterpart, any damage may be why there is none.
  const hasIntactCounterpart = ({ comparison }: Run): boolean =>
    comparison?.good !== undefined && damaged?.has(withoutMarkerNumbers(comparison.good.id)) === false;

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

/** Their ids, without the numbers of markers, which a comparison changes. */
function damagedRunsIn({ runs, sources }: Report): Set<string> {
  const paths = new Set(sources.filter(({ problems }) => problems.length > 0).map(({ path }) => path));
  return new Set(
    runs
      .filter((run) => run.sources.some((path) => paths.has(path)))
      .map(({ id }) => withoutMarkerNumbers(id)),
  );
}
