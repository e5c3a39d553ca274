// How a report lies in its page: one block with all but the evidence, then the evidence in batches.
import { fromColumn, toColumn, type Column } from './columns.ts';
import type { Evidence } from './evidence.ts';
import type { ReportData } from './report.ts';

export const OWNERS_PER_EVIDENCE_BLOCK = 500;

export interface Block {
  length: number;
  column: Column;
  /** In the first block only. Its parts differ too much from one another to gain from columns. */
  instructions?: ReportData['instructions'];
}

export interface EvidenceOwner {
  evidence: Evidence[];
}

/** Each run, followed by its steps: the order in which the blocks hold their evidence. */
export function evidenceOwners({ runs }: ReportData): EvidenceOwner[] {
  const owners: EvidenceOwner[] = [];
  for (const run of runs) {
    owners.push(run);
    for (const step of run.steps) owners.push(step);
  }
  return owners;
}

export function* toBlocks(report: ReportData): Generator<Block> {
  const { instructions, ...traces } = report;
  yield { length: 1, column: toColumn([traces], 'evidence'), instructions };
  const owners = evidenceOwners(report);
  for (let start = 0; start < owners.length; start += OWNERS_PER_EVIDENCE_BLOCK) {
    const batch = owners.slice(start, start + OWNERS_PER_EVIDENCE_BLOCK).map((owner) => owner.evidence);
    yield { length: batch.length, column: toColumn(batch) };
  }
}

/** From the first block. A run or step has no `evidence` until `attachEvidence` gives it. */
export function reportFromBlock({ column, instructions }: Block): ReportData {
  return { ...(fromColumn(column, 1)[0] as ReportData), instructions };
}

/** `batch` counts the evidence blocks from 0. */
export function attachEvidence(
  owners: readonly EvidenceOwner[],
  batch: number,
  { column, length }: Block,
): void {
  (fromColumn(column, length) as Evidence[][]).forEach((evidence, index) => {
    owners[batch * OWNERS_PER_EVIDENCE_BLOCK + index]!.evidence = evidence;
  });
}
