/* What an eval's harness says of a run. */

/** One attempt at one task. */
export interface Trial {
  task: string;
  /** The benchmark or dataset. */
  suite?: string;
  /** The model, provider or agent that was tried. */
  variant?: string;
  /** The harness's name for the whole eval that it was part of. */
  job?: string;
  /** From 1. */
  attempt?: number;
  /** As the harness gave them, whether or not they mean a pass. */
  scores?: Score[];
}

export interface Score {
  name?: string;
  /** A number, or a word such as "P". */
  value: number | string;
}

/** The checks behind a verdict. */
export interface Checks {
  total: number;
  failed: number;
  /** Of the first that failed. */
  names: string[];
  /** Where the task is to fix certain tests. The other checks that failed were broken by the run. */
  targets?: { fixed: number; total: number };
}
