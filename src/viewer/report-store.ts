import { gunzipSync } from 'fflate';
import {
  appendRuns,
  attachEvidence,
  attachHashes,
  evidenceOwners,
  OWNERS_PER_EVIDENCE_BLOCK,
  reportFromBlock,
  type Block,
  type EvidenceOwner,
} from '../report/embedding.ts';
import type { Evidence } from '../model/evidence.ts';
import type { ReportData, Run } from '../model/report.ts';
import { RunModel } from './run-model.ts';

/**
 * The report that the page shows. Evidence is unpacked a block at a time, when it is first read, and the hashes
 * of transitions only for `unpackAll`.
 */
export class ReportStore {
  readonly #runs: Map<string, Run>;
  readonly #models = new Map<Run, RunModel>();

  private constructor(
    readonly report: ReportData,
    /** The report with its hashes. */
    readonly unpackAll: () => ReportData,
  ) {
    this.#runs = new Map(report.runs.map((run) => [run.id, run]));
  }

  static ofBlocks(blockAt: (index: number) => string): ReportStore {
    const first = decode(blockAt(0));
    const report = reportFromBlock(first);
    const { runBlocks = 0 } = first;
    for (let index = 1; index <= runBlocks; index++) appendRuns(report, decode(blockAt(index)));
    const firstOfEvidence = 1 + runBlocks + (first.hashBlock ? 1 : 0);
    unpackEvidenceOnRead(evidenceOwners(report), (batch) => decode(blockAt(firstOfEvidence + batch)));
    return new ReportStore(report, () => {
      const whole = { ...report };
      if (first.hashBlock) attachHashes(whole, decode(blockAt(1 + runBlocks)));
      return whole;
    });
  }

  withReport(report: ReportData): ReportStore {
    return new ReportStore(report, this.unpackAll);
  }

  runById(id: string | undefined): Run | undefined {
    return id === undefined ? undefined : this.#runs.get(id);
  }

  modelOf(run: Run): RunModel {
    if (!this.#models.has(run)) this.#models.set(run, new RunModel(run, this.report));
    return this.#models.get(run)!;
  }
}

/** Makes `evidence` a getter, so that a view reads it as the type promises. Spreading a step reads it too. */
function unpackEvidenceOnRead(owners: readonly EvidenceOwner[], blockOf: (batch: number) => Block): void {
  const unpacked = new Map<EvidenceOwner, Evidence[]>();
  const property: PropertyDescriptor & ThisType<EvidenceOwner> = {
    enumerable: true,
    get() {
      if (!unpacked.has(this)) {
        const batch = Math.floor(owners.indexOf(this) / OWNERS_PER_EVIDENCE_BLOCK);
        attachEvidence(owners, batch, blockOf(batch));
      }
      return unpacked.get(this);
    },
    set(evidence: Evidence[]) {
      unpacked.set(this, evidence);
    },
  };
  for (const owner of owners) Object.defineProperty(owner, 'evidence', property);
}

function decode(base64: string): Block {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return JSON.parse(new TextDecoder().decode(gunzipSync(bytes))) as Block;
}
