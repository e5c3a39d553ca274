/* The facts about an agent's call of a tool, the same whatever the agent calls its tools. */

export interface Call {
  does: 'run' | 'read' | 'search' | 'edit' | 'delegate' | 'other';
  /** Its programs ("npm test, tail"), the folder searched, or the kind of subagent or skill. Never an argument. */
  subject?: string;
  exitCode?: number;
  /** It only keeps the agent's own to-do list or notes. */
  isPlanning?: true;
  /** The log gives no status, and its output shows that it failed. */
  isInferred?: true;
  /** Why it is unfinished. */
  cutShort?: 'interrupted' | 'left running' | 'no result';
  check?: Check;
}

/** A call that tries the work. A `script` runs a file of code, or code that is given on the command line. */
export interface Check {
  kind: 'test' | 'build' | 'types' | 'lint' | 'script';
  /** By its own output, since a pipe hides the exit code. Absent where nothing tells. */
  result?: 'passed' | 'failed' | 'not-started';
}

export interface FileChange {
  path: string;
  /** Lines. Absent where the trace does not tell. */
  added?: number;
  removed?: number;
}

/** All that a run did to one file. Both fields are absent in older reports. */
export interface RunChange extends FileChange {
  /** `scratch` is what the agent made to try its work, and `prose` needs no check. */
  role?: 'source' | 'test' | 'scratch' | 'prose';
  /** Whether a check passed after its last edit. Absent where the trace does not show that edit. */
  isChecked?: boolean;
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
