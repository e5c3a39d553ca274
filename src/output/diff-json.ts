import { summaryOfRun } from '../report/run-summary.ts';
import { isIdentical } from './wording/comparison.ts';
import type { Comparison } from '../model/comparison.ts';
import type { Report, Run } from '../model/report.ts';
import { toJson } from './json.ts';

/** docs/diff.md describes the shape. */
export function toDiffJson(report: Report): string {
  const { runs, baseline, complete } = report;
  const diff = {
    diffVersion: 1,
    identical: isIdentical(report),
    complete: { good: baseline?.complete, bad: complete },
    pairs: runs.flatMap((run) => (run.comparison?.good ? [pairOf(run, run.comparison)] : [])),
    unpaired: {
      good: baseline?.unpaired ?? [],
      bad: runs.filter((run) => !run.comparison?.good).map(summaryOfRun),
    },
    fixedWithoutTrace: baseline?.fixed ?? [],
  };
  return toJson(diff);
}

function pairOf(run: Run, { status, good, divergence, ...details }: Comparison): object {
  return { status, good, bad: summaryOfRun(run), firstDivergence: divergence ?? null, ...details };
}
