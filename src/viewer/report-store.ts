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
import type { ReportData, Run } from '../model/report.ts';
import { RunModel } from './run-model.ts';

/**
 * The report that the page shows. Evidence is unpacked a block at a time, when it is first needed, and the hashes
 * of transitions only for `unpackAll`.
 */
export class ReportStore {
  readonly #runs: Map<string, Run>;
  readonly #models = new Map<Run, RunModel>();

  private constructor(
    readonly report: ReportData,
    private readonly unpackEvidence: (owner: EvidenceOwner) => void,
    /** The report with all its evidence and hashes. */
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
    const owners = evidenceOwners(report);
    const unpack = (batch: number): void =>
      attachEvidence(owners, batch, decode(blockAt(firstOfEvidence + batch)));
    const unpackAll = (): ReportData => {
      for (let batch = 0; batch * OWNERS_PER_EVIDENCE_BLOCK < owners.length; batch++) unpack(batch);
      const whole = { ...report };
      if (first.hashBlock) attachHashes(whole, decode(blockAt(1 + runBlocks)));
      return whole;
    };
    return new ReportStore(
      report,
      (owner) => unpack(Math.floor(owners.indexOf(owner) / OWNERS_PER_EVIDENCE_BLOCK)),
      unpackAll,
    );
  }

  /** For a later report, in which each run and step is either one of this report's or has its evidence. */
  withReport(report: ReportData): ReportStore {
    return new ReportStore(report, this.unpackEvidence, this.unpackAll);
  }

  runById(id: string | undefined): Run | undefined {
    return id === undefined ? undefined : this.#runs.get(id);
  }

  modelOf(run: Run): RunModel {
    if (!this.#models.has(run)) this.#models.set(run, new RunModel(run, this.report.sources));
    return this.#models.get(run)!;
  }

  /** Gives a step its `evidence`; step -1 is the run itself. */
  loadEvidence(run: Run, step: number): void {
    const owner = run.steps[step] ?? run;
    if (!owner.evidence) this.unpackEvidence(owner);
  }
}

function decode(base64: string): Block {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return JSON.parse(new TextDecoder().decode(gunzipSync(bytes))) as Block;
}
