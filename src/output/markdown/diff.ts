import { describeTrends, isIdentical, TREND_WORDS, TRENDS } from '../../model/comparison-wording.ts';
import { summaryOfRun, type RunSummary } from '../../model/comparison.ts';
import type { Report, Run } from '../../model/report.ts';
import { plural } from '../../model/units.ts';
import { STATUS_WORDS } from '../../model/wording.ts';
import { comparisonBlocks } from './comparison.ts';
import { boundedList } from './diagnosis.ts';
import { baselineBlocks, completenessBlocks, fit, footer, warningBlocks } from './document.ts';
import { code, prose } from './escape.ts';

const SHOWN = { pairs: 20, leadingRows: 60, otherRows: 20, listed: 20 };

export function toDiffMarkdown(report: Report): string {
  const runs = TRENDS.flatMap((trend) => report.runs.filter((run) => run.comparison?.status === trend));
  const paired = runs.filter((run) => run.comparison?.good);
  const diverged = paired.filter((run) => run.comparison?.divergence);
  const detailed = (diverged.length === 0 && paired.length === 1 ? paired : diverged).slice(0, SHOWN.pairs);
  const shown = new Set(detailed);
  const rest = paired.filter((run) => !shown.has(run));
  return fit(
    [
      `## ${isIdentical(report) ? 'No difference' : 'Compared with the baseline'}: ${describeTrends(report)}`,
      ...warningBlocks(report),
      ...baselineBlocks(report),
      ...(report.complete ? [] : completenessBlocks(report)),
      ...detailed.flatMap((run, index) => pairBlocks(run, index === 0 ? SHOWN.leadingRows : SHOWN.otherRows)),
      diverged.length > SHOWN.pairs
        ? `${plural(diverged.length - SHOWN.pairs, 'more pair')} with a difference not shown.`
        : '',
      ...listBlocks('Fixed, and left no trace', report.baseline?.fixed ?? []),
      ...listBlocks(TREND_WORDS.unpaired, runs.filter((run) => !run.comparison?.good).map(summaryOfRun)),
      ...listBlocks('Only in the baseline', report.baseline?.unpaired ?? []),
      ...listBlocks(
        'No difference',
        rest.filter((run) => !run.comparison?.divergence),
      ),
    ],
    footer(report),
  );
}

function pairBlocks({ title, comparison, diagnosis }: Run, rowLimit: number): string[] {
  const [divergence = '', ...details] = comparisonBlocks(comparison!, rowLimit);
  return [
    `### ${TREND_WORDS[comparison!.status]}: ${prose(title)}`,
    divergence,
    diagnosis ? `**How it ended:** ${prose(diagnosis.headline)}` : '',
    ...details,
  ];
}

function listBlocks(heading: string, runs: RunSummary[]): string[] {
  const items = runs.map(({ title, outcome, id, finding }) =>
    [`**${STATUS_WORDS[outcome]}** ${prose(title)}`, code(id), finding && prose(finding)]
      .filter(Boolean)
      .join(' · '),
  );
  return items.length > 0 ? [`### ${heading}`, boundedList(items, SHOWN.listed)] : [];
}
