import { gunzipSync } from 'fflate';
import {
  attachEvidence,
  evidenceOwners,
  OWNERS_PER_EVIDENCE_BLOCK,
  reportFromBlock,
  type Block,
  type EvidenceOwner,
} from '../model/embedding.ts';
import type { ReportData, Run } from '../model/report.ts';
import { RunModel } from './run-model.ts';

/** The report embedded in the page. Evidence is unpacked a block at a time, when it is first needed. */
export class ReportStore {
  readonly report: ReportData;
  readonly #owners: EvidenceOwner[];
  readonly #places = new Map<string, { run: Run; owner: number; model?: RunModel }>();

  constructor(private readonly blocks: readonly Element[]) {
    this.report = reportFromBlock(decode(blocks[0]!));
    this.#owners = evidenceOwners(this.report);
    let owner = 0;
    for (const run of this.report.runs) {
      this.#places.set(run.id, { run, owner });
      owner += 1 + run.steps.length;
    }
  }

  runById(id: string | undefined): Run | undefined {
    return id === undefined ? undefined : this.#places.get(id)?.run;
  }

  modelOf(run: Run): RunModel {
    return (this.#places.get(run.id)!.model ??= new RunModel(run, this.report.sources));
  }

  /** Gives a step its `evidence`; step -1 is the run itself. */
  loadEvidence(run: Run, step: number): void {
    const owner = this.#places.get(run.id)!.owner + 1 + step;
    if (this.#owners[owner]!.evidence) return;
    const batch = Math.floor(owner / OWNERS_PER_EVIDENCE_BLOCK);
    attachEvidence(this.#owners, batch, decode(this.blocks[batch + 1]!));
  }
}

function decode(element: Element): Block {
  const binary = atob(element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return JSON.parse(new TextDecoder().decode(gunzipSync(bytes))) as Block;
}
