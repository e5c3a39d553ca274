import type { RunSummary } from '../model/comparison.ts';
import type { Run } from '../model/report.ts';

export function summaryOfRun({ id, key, title, outcome, start, diagnosis }: Run): RunSummary {
  return {
    id,
    key,
    title,
    outcome,
    ...(start !== undefined && { start }),
    ...(diagnosis && { finding: diagnosis.finding }),
  };
}
