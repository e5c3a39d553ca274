import type { Trace } from '../trace/types.ts';

/** The trace of one test. It ends when the test does. */
export interface TestTrace extends Pick<Trace, 'id' | 'file' | 'set' | 'step'> {
  /** Adds a trace of any format, as a file or folder. It must still be there when the run ends. */
  attach(path: string): void;
}
