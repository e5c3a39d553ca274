/* Many runs as one eval: tasks by variants, tonight and on earlier nights. */

/** Made from the runs, the tests with no trace and the history. */
export interface Suite {
  /** A model, provider, agent or job; else a JUnit suite or a folder. The best pass rate comes first. */
  variants: SuiteVariant[];
  /** By name. */
  tasks: SuiteTask[];
}

export interface SuiteVariant {
  name: string;
  /** With the tests that left no trace. What the next three counts leave over was not graded. */
  runs: number;
  passed: number;
  failed: number;
  /** Of the provider or harness. They are no part of the pass rate. */
  errors: number;
}

export interface SuiteTask {
  name: string;
  /** With any variant. */
  flaky: boolean;
}

/** The nights before this report's own, oldest first. */
export interface History {
  nights: Night[];
  results: PastResults[];
}

/** As far as its inputs tell. */
export interface Night {
  start?: number;
  commit?: string;
}

/** Of one task with one variant. Each list has a count of attempts for each night. */
export interface PastResults {
  task: string;
  variant: string;
  passed: number[];
  failed: number[];
}

/** What a page tells its script. */
export interface SuitePage {
  /** The name of each run's report beside the page, by run id. */
  files?: [string, string][];
  /** Of an index that holds the steps of only some runs. */
  abridged?: { whole: string[] };
}
