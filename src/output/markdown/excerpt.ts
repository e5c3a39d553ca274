import type { ReportData, Run } from '../../model/report.ts';
import { describeCompleteness, runFacts } from '../wording/report.ts';
import { verdictOfRun } from '../wording/verdict.ts';
import { diagnosisBlocks, factList } from './diagnosis.ts';
import { verdictBlocks } from './verdict.ts';

/** One run's verdict and diagnosed step, short enough to quote in a reply. */
export function diagnosisAsMarkdown(report: ReportData, run: Run): string {
  const blocks = [
    ...verdictBlocks(run, verdictOfRun(run)),
    factList(runFacts(run)),
    describeCompleteness(report),
    ...diagnosisBlocks(run),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
