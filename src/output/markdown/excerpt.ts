import type { ReportData, Run } from '../../model/report.ts';
import { describeCompleteness, runFacts, STATUS_WORDS } from '../wording/report.ts';
import { diagnosisBlocks, factList } from './diagnosis.ts';
import { prose } from './escape.ts';

/** One run's verdict and diagnosed step, short enough to quote in a reply. */
export function diagnosisAsMarkdown(report: ReportData, run: Run): string {
  const blocks = [
    `## ${STATUS_WORDS[run.outcome]}: ${prose(run.diagnosis?.headline ?? run.title)}`,
    run.diagnosis?.advice && prose(run.diagnosis.advice),
    factList(runFacts(run)),
    describeCompleteness(report),
    ...diagnosisBlocks(run),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
