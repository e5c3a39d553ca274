/* The facts about an agent's call of a tool, the same whatever the agent calls its tools. */

export interface Call {
  does: 'run' | 'read' | 'search' | 'edit' | 'delegate' | 'other';
  /** Its programs ("npm test, tail"), the folder searched, or the kind of subagent or skill. Never an argument. */
  subject?: string;
  exitCode?: number;
  /** The log gives no status, and its output shows that it failed. */
  isInferred?: true;
  /** Why it is unfinished. */
  cutShort?: 'interrupted' | 'left running' | 'no result';
}

export interface FileChange {
  path: string;
  /** Lines. Absent where the trace does not tell. */
  added?: number;
  removed?: number;
}

/** One diagnostic of a test runner, compiler, runtime or tool. */
export interface RecognisedError {
  /** Its kind or code: "TypeError", "TS2345", "ENOENT". */
  code?: string;
  /** The title of the test that failed. */
  test?: string;
  file?: string;
  line?: number;
  message?: string;
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped?: number;
}
