import {
  describeTrend,
  describeTrends,
  isIdentical,
  isPartlyCompared,
  TREND_WORDS,
  TRENDS,
  unpairedFailures,
} from '../wording/comparison.ts';
import { summaryOfRun } from '../../report/run-summary.ts';
import { findingsOf, needsAttention } from '../../report/shown-outcome.ts';
import type { RunSummary } from '../../model/comparison.ts';
import type { Report, Run } from '../../model/report.ts';
import { plural } from '../../common/units.ts';
import { nameOfRun, STATUS_WORDS } from '../wording/report.ts';
import { besideTest } from '../wording/verdict.ts';
import { comparisonBlocks } from './comparison.ts';
import { baselineBlocks, completenessBlocks, fit, footer, warningBlocks } from './document.ts';
import { code, prose, proseWithCode } from './escape.ts';
import { boundedList } from './lists.ts';

const SHOWN = { pairs: 20, leadingRows: 60, otherRows: 20, listed: 20 };

export function toDiffMarkdown(report: Report): string {
  const runs = TRENDS.flatMap((trend) => report.runs.filter((run) => run.comparison?.status === trend));
  const paired = runs.filter((run) => run.comparison?.good);
  const diverged = paired.filter((run) => run.comparison?.divergence);
  const detailed = (diverged.length === 0 && runs.length === 1 ? paired : diverged).slice(0, SHOWN.pairs);
  const shown = new Set(detailed);
  const undiverged = paired.filter((run) => !shown.has(run) && !run.comparison?.divergence);
  const failures = new Set(unpairedFailures(report));
  // A failure with nothing to compare it with still matters more than a difference between two passes.
  const pairs = detailed.map((run, index) => ({
    isOk: !needsAttention(run),
    blocks: pairBlocks(run, index === 0 ? SHOWN.leadingRows : SHOWN.otherRows),
  }));
  return fit(
    [
      `## ${isIdentical(report) && !runs.some(isPartlyCompared) ? 'No difference' : 'Compared with the baseline'}: ${describeTrends(report)}`,
      ...warningBlocks(report),
      ...baselineBlocks(report),
      ...(report.complete ? [] : completenessBlocks(report)),
      ...pairs.flatMap(({ isOk, blocks }) => (isOk ? [] : blocks)),
      ...listBlocks('Failing, with no counterpart in the baseline', Array.from(failures, withHeadline)),
      ...pairs.flatMap(({ isOk, blocks }) => (isOk ? blocks : [])),
      diverged.length > SHOWN.pairs
        ? `${plural(diverged.length - SHOWN.pairs, 'more pair')} with a difference not shown.`
        : '',
      ...listBlocks('Fixed, and left no trace', report.baseline?.fixed ?? []),
      ...listBlocks(
        TREND_WORDS.unpaired,
        runs.filter((run) => !run.comparison?.good && !failures.has(run)).map(summaryOfRun),
      ),
      ...listBlocks('Only in the baseline', report.baseline?.unpaired ?? []),
      ...listBlocks('No difference', undiverged.filter((run) => !isPartlyCompared(run)).map(summaryOfRun)),
      ...listBlocks('The same outcome', undiverged.filter(isPartlyCompared).map(summaryOfRun)),
    ],
    footer(report),
  );
}

function pairBlocks(run: Run, rowLimit: number): string[] {
  const comparison = run.comparison!;
  const told = new Set(comparison.findings?.map(({ finding }) => finding));
  const problems = findingsOf(run, 'problem').filter(({ finding }) => !told.has(finding));
  return [
    `### ${describeTrend(comparison)}: ${prose(nameOfRun(run))}`,
    run.diagnosis ? `**How it ended:** ${prose(run.diagnosis.headline)}` : '',
    prose(besideTest(run) ?? ''),
    ...problems.map(({ finding }) => `**Problem:** ${proseWithCode(finding)}`),
    ...comparisonBlocks(comparison, rowLimit),
  ];
}

function withHeadline(run: Run): RunSummary {
  return { ...summaryOfRun(run), ...(run.diagnosis && { finding: run.diagnosis.headline }) };
}

function listBlocks(heading: string, runs: RunSummary[]): string[] {
  const items = runs.map(({ title, outcome, id, finding, problem }) =>
    [
      `**${STATUS_WORDS[problem ? 'problem' : outcome]}** ${prose(title)}`,
      code(id),
      finding && (problem ? proseWithCode : prose)(finding),
    ]
      .filter(Boolean)
      .join(' · '),
  );
  return items.length > 0 ? [`### ${heading}`, boundedList(items, SHOWN.listed)] : [];
}
