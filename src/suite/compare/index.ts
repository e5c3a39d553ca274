import { withoutMarkerNumbers } from '../../report/markers.ts';
import type { Baseline, Comparison } from '../../model/comparison.ts';
import type { Report, Run } from '../../model/report.ts';
import { deriveReport } from '../../redact/redact.ts';
import { withMarkersAfter } from '../../redact/renumber.ts';
import { summaryOfRun } from '../../report/run-summary.ts';
import { withoutContent } from '../../redact/without-content.ts';
import { gridOf, type Gridded } from '../summary/grid.ts';
import { historyAfter } from '../summary/history.ts';
import { compareRuns, compareVerdicts } from './compare-runs.ts';
import { pairRuns } from './pair-runs.ts';

export interface CompareOptions {
  /** When each side has one run, compare the two whatever their keys. */
  pairLoneRuns?: boolean;
  /** `good` is the night before, so its history goes on. */
  isNextNight?: boolean;
  /** One book numbered the markers of both, so that a number means the same value in each. */
  sharesMarkers?: boolean;
}

/** `bad`, with each run compared to its counterpart in `good`. Earlier comparisons are dropped. */
export function compareReports(good: Report | undefined, bad: Report, options: CompareOptions = {}): Report {
  const runs = bad.runs.map(({ comparison, ...run }) => run);
  if (!good)
    return deriveReport(bad, { runs, baseline: { status: 'missing', complete: true, unpaired: [] } });

  if (!bad.redaction.contentIncluded) good = withoutContent(good);
  const mayClash = good.redaction.masked.length > 0 && !options.sharesMarkers;
  const renumbered = mayClash ? withMarkersAfter(good, { ...bad, runs, baseline: undefined }) : good;
  const goodRuns = renumbered.runs;
  const counterparts = pairRuns(renumbered, { ...bad, runs });
  if (options.pairLoneRuns && goodRuns.length === 1 && runs.length === 1 && counterparts.size === 0)
    counterparts.set(runs[0]!, { good: goodRuns[0]!, inferred: 'one-run' });

  const passedBefore = passedWithoutTrace(good);
  const compared = runs.map((run): Run => {
    const counterpart = counterparts.get(run);
    if (!counterpart) return { ...run, comparison: passedBefore(run) ? againstPass(run) : UNPAIRED };
    const pairing = counterpart.inferred && { pairing: { kind: counterpart.inferred } };
    return { ...run, comparison: { ...compareRuns(counterpart.good, run), ...pairing } };
  });

  const paired = new Set(Array.from(counterparts.values(), (counterpart) => counterpart.good));
  const left = goodRuns.filter((run) => !paired.has(run));
  const passesNow = passedWithoutTrace(bad);
  const fixed = new Set(left.filter((run) => run.outcome !== 'ok' && passesNow(run)));
  const baseline: Baseline = {
    status: 'read',
    complete: good.complete,
    unpaired: left.filter((run) => !fixed.has(run)).map(summaryOfRun),
    ...(fixed.size > 0 && { fixed: [...fixed].map(summaryOfRun) }),
  };
  const history = options.isNextNight ? historyAfter(renumbered, bad) : bad.history;
  const isInSuite = options.isNextNight && history && bad.suite;
  return deriveReport(bad, {
    runs: isInSuite ? withFlaky({ ...bad, runs: compared, history }) : compared,
    baseline,
    history,
  });
}

/** One pair cannot tell a change from chance, but the other attempts and nights of its task can. */
function withFlaky(report: Gridded): Run[] {
  const cells = gridOf(report).rows.flatMap((row) => row.cells.filter(({ trend }) => trend?.is === 'flaky'));
  const graded = cells.flatMap(({ attempts }) =>
    attempts.filter(({ result }) => result === 'passed' || result === 'failed'),
  );
  const flaky = new Set(graded.map(({ run }) => run));
  return report.runs.map((run) => {
    const comparison = run.comparison!;
    const isOfVerdict = comparison.good && comparison.status !== 'still-ok' && !comparison.problem;
    return isOfVerdict && flaky.has(run) ? { ...run, comparison: { ...comparison, flaky: true } } : run;
  });
}

const UNPAIRED: Comparison = { status: 'unpaired', provenance: [], changes: [], rows: [] };

function passedWithoutTrace({ untracedPasses = [] }: Report): (run: Run) => boolean {
  const keys = new Set(untracedPasses.map(({ key }) => withoutMarkerNumbers(key)));
  return ({ test }) => test !== undefined && keys.has(withoutMarkerNumbers(test.key));
}

function againstPass(run: Run): Comparison {
  const { key } = run.test!;
  return compareVerdicts({ id: key, key, title: run.title, outcome: 'ok' }, run, true);
}
