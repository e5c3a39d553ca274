// How a report lies in its page: one block with all but the steps' evidence, then that evidence in batches.
import { fromColumn, toColumn, type Column } from './columns.ts';
import type { Evidence } from './evidence.ts';
import type { ReportData } from './report.ts';

/** Counted across runs, in report order. */
export const STEPS_PER_EVIDENCE_BLOCK = 2000;

export interface Block {
  length: number;
  column: Column;
}

const NO_EVIDENCE: Evidence[] = [];

export function* toBlocks(report: ReportData): Generator<Block> {
  const evidence: Evidence[][] = [];
  const runs = report.runs.map((run) => ({
    ...run,
    steps: run.steps.map((step) => {
      evidence.push(step.evidence);
      return { ...step, evidence: NO_EVIDENCE };
    }),
  }));
  yield { length: 1, column: toColumn([{ ...report, runs }]) };
  for (let start = 0; start < evidence.length; start += STEPS_PER_EVIDENCE_BLOCK) {
    const batch = evidence.slice(start, start + STEPS_PER_EVIDENCE_BLOCK);
    yield { length: batch.length, column: toColumn(batch) };
  }
}

/** From the first block. Each step's evidence is empty. */
export function reportFromBlock({ column }: Block): ReportData {
  return fromColumn(column, 1)[0] as ReportData;
}

export function evidenceFromBlock({ column, length }: Block): Evidence[][] {
  return fromColumn(column, length) as Evidence[][];
}
