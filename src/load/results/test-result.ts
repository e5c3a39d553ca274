import type { Source } from '../../model/report.ts';

export type Timing = Pick<Source, 'start' | 'duration'>;

/** One test as its runner reported it, unmasked. */
export interface TestResult {
  name: string;
  suite?: string;
  status: 'passed' | 'failed' | 'skipped';
  /** An eval's provider or harness failed, so nothing was checked. */
  isError?: boolean;
  /** Why it failed. */
  message?: string;
  /** What it names as its traces: paths of files or folders, or trace ids. */
  traces: string[];
  /** The folder that relative paths may start from, besides the working folder. */
  folder?: string;
}
