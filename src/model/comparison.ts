/* What changed between a run and its counterpart in a baseline. `good` is the baseline's side, `bad` this report's. */
import type { Level } from './finding.ts';
import type { Outcome, StepStatus } from './report.ts';

/** Any outcome but ok counts as failing, and so does a problem. `unpaired`: the baseline has no such run. */
export type Trend = 'new-failure' | 'still-failing' | 'fixed' | 'still-ok' | 'unpaired';

export interface Comparison {
  status: Trend;
  /** This run ended ok, and counts as failing for a problem. */
  problem?: true;
  /** Its task is flaky with this variant, so `status` may be chance, and is not shown. */
  flaky?: true;
  /** Absent when unpaired. */
  good?: RunSummary;
  /** Present when the keys alone did not decide the pair, which is then an inference. */
  pairing?: { kind: InferredPairing };
  /** What the run was made from, such as its fixture and commit. A side is absent when it was not recorded. */
  provenance: ComparedValue[];
  /** The first difference that matters. Absent when there is none. */
  divergence?: Divergence;
  /** The problems and cautions that only one side has, the most serious first. */
  findings?: ComparedFinding[];
  /** The files that the two runs changed in different ways. A label is a path. */
  files?: ComparedValue[];
  /** Differences between the runs themselves, outside their steps. */
  changes: ComparedValue[];
  /** Both runs, aligned and depth first. Long stretches without a difference are counted, not listed. */
  rows: ComparedRow[];
  /** The runs were too long and too unlike for an exact alignment, so some steps may be paired badly. */
  approximate?: true;
  /** One side was stored by an earlier release, whose steps mean something else, so no steps were compared. */
  outcomeOnly?: true;
  /** The format of one side records no steps, so none were compared. */
  lacksSteps?: true;
}

/** Several runs share a key and were told apart by their `source` or `structure`, or any `attempt` would do; or each side has `one-run`. */
export type InferredPairing = 'source' | 'structure' | 'attempt' | 'one-run';

export interface RunSummary {
  id: string;
  key: string;
  title: string;
  outcome: Outcome;
  start?: number;
  /** Of its diagnosis, or else of its problem. */
  finding?: string;
  /** It ended ok, with a problem. */
  problem?: true;
}

export interface ComparedFinding {
  code: string;
  level: Level;
  side: 'good' | 'bad';
  finding: string;
}

export interface Divergence {
  /** One sentence, from codes and structure alone. */
  finding: string;
  /** An index into `rows`; absent when only the runs themselves differ. */
  row?: number;
  /** In this report's run; absent when the step is missing from it. */
  stepId?: string;
}

export interface ComparedValue {
  label: string;
  good?: string;
  bad?: string;
}

export type ComparedRow = ComparedStep | SkippedRows;

export interface SkippedRows {
  type: 'skipped';
  depth: number;
  count: number;
  /** How many of them differ. Present only when the limit on rows was reached. */
  differing?: number;
}

export interface ComparedStep {
  /** `missing` has only a good side, `added` only a bad one. */
  type: 'same' | 'changed' | 'missing' | 'added';
  depth: number;
  good?: StepSummary;
  bad?: StepSummary;
  /** What differs besides the fields of the two sides. */
  changes?: ComparedValue[];
}

export interface StepSummary {
  id: string;
  name: string;
  status: StepStatus;
  summary?: string;
  message?: string;
}

/** Present in a report whose runs were compared, or were to be. */
export interface Baseline {
  /** `missing`: there was nothing to compare with, and no run has a comparison. */
  status: 'read' | 'missing';
  /** False when the baseline has damage or loss, which can pass for a difference. */
  complete: boolean;
  /** Its runs that have no counterpart here. */
  unpaired: RunSummary[];
  /** Its failing runs whose tests now pass and left no trace. They are not among `unpaired`. */
  fixed?: RunSummary[];
}
