// How a report lies in its page: the runs and steps, the hashes of their transitions, then the evidence in batches.
import { fromColumn, toColumn, type Column } from './columns.ts';
import type { Evidence } from '../model/evidence.ts';
import type { ReportData, Run } from '../model/report.ts';
import { replaceHashes } from './transition-hashes.ts';

export const OWNERS_PER_EVIDENCE_BLOCK = 500;
/** Few enough to be packed within the processor's cache, and compressed while the next are packed. */
const OWNERS_PER_RUN_BLOCK = 8000;

export interface Block {
  length: number;
  column: Column;
  /** In the first block only. Its parts differ too much from one another to gain from columns. */
  instructions?: ReportData['instructions'];
  /** In the first block only: how many blocks of further runs and steps follow it. */
  runBlocks?: number;
  /** In the first block only: whether one of hashes follows those. If so, they are '' in the transitions. */
  hashBlock?: boolean;
}

/** A run, or further steps of the run before. */
type RunPiece = Run | Pick<Run, 'steps'>;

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
  const { blanked, hashes } = takeHashes(report.runs);
  const [runs, ...further] = inBatches(blanked);
  const runBlocks = further.length || undefined;
  const hashBlock = hashes.length > 0 || undefined;
  yield {
    length: 1,
    column: toColumn([{ ...traces, runs }], 'evidence'),
    instructions,
    runBlocks,
    hashBlock,
  };
  for (const pieces of further) yield { length: pieces.length, column: toColumn(pieces, 'evidence') };
  if (hashBlock) yield { length: hashes.length, column: toColumn(hashes) };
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

/** For each of the `runBlocks`, in order. */
export function appendRuns({ runs }: ReportData, { column, length }: Block): void {
  for (const piece of fromColumn(column, length) as RunPiece[]) {
    if ('id' in piece) runs.push(piece);
    else for (const step of piece.steps) runs.at(-1)!.steps.push(step);
  }
}

/** After `appendRuns`. Throws when the block does not fit the transitions. */
export function attachHashes(report: ReportData, { column, length }: Block): void {
  const hashes = fromColumn(column, length) as string[];
  let used = 0;
  report.runs = report.runs.map((run) => replaceHashes(run, () => hashes[used++]!));
  if (used !== length) throw new RangeError('The hashes are those of other transitions.');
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

/**
 * They can be half of a large page, and the viewer shows none. In the order of their transitions, rather than by
 * field, the repeats of a hash are near enough to be compressed.
 */
function takeHashes(runs: readonly Run[]): { blanked: Run[]; hashes: string[] } {
  const hashes: string[] = [];
  const take = (hash: string): string => {
    hashes.push(hash);
    return '';
  };
  return { blanked: runs.map((run) => replaceHashes(run, take)), hashes };
}

function inBatches(runs: readonly Run[]): RunPiece[][] {
  const batches: RunPiece[][] = [[]];
  let owners = 0;
  const add = (piece: RunPiece): void => {
    if (owners >= OWNERS_PER_RUN_BLOCK) {
      batches.push([]);
      owners = 0;
    }
    batches.at(-1)!.push(piece);
    owners += 1 + piece.steps.length;
  };
  for (const run of runs) {
    const { steps } = run;
    add(steps.length > OWNERS_PER_RUN_BLOCK ? { ...run, steps: steps.slice(0, OWNERS_PER_RUN_BLOCK) } : run);
    for (let start = OWNERS_PER_RUN_BLOCK; start < steps.length; start += OWNERS_PER_RUN_BLOCK)
      add({ steps: steps.slice(start, start + OWNERS_PER_RUN_BLOCK) });
  }
  return batches;
}
