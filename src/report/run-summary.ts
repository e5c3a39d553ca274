import type { RunSummary } from '../model/comparison.ts';
import type { Run } from '../model/report.ts';
import { findingsOf } from './shown-outcome.ts';

export function summaryOfRun(run: Run): RunSummary {
  const { id, key, title, outcome, start, diagnosis } = run;
  const problem = outcome === 'ok' ? findingsOf(run, 'problem')[0] : undefined;
  const finding = (diagnosis ?? problem)?.finding;
  return {
    id,
    key,
    title,
    outcome,
    ...(start !== undefined && { start }),
    ...(finding !== undefined && { finding }),
    ...(problem && { problem: true }),
  };
}
