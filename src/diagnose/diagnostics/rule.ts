import type { TestCounts } from '../../model/call.ts';
import type { Lines } from './lines.ts';

/** How a test run, build or lint ended, in the tool's own words. */
export type Check = 'passed' | 'failed' | 'not-started';

/** Why an agent's tool turned a call down. A bad call is malformed, or names no tool that exists. */
export type Rejection = 'bad-call' | 'edit-mismatch' | 'breaks-syntax' | 'denied';

/** The parts of a diagnostic, as text. */
export type Parts = Partial<Record<'code' | 'test' | 'file' | 'line' | 'message', string>>;

export interface Reading extends Parts {
  tests?: TestCounts;
  check?: Check;
  rejection?: Rejection;
  /** Programs log exceptions that they have handled, so a test runner's summary below overrules it. */
  mayBeLogged?: boolean;
  /** What a test logged. It counts only if another line says that the test failed. */
  awaitsVerdict?: boolean;
}

export interface Around {
  /** Back to the line that the rule last accepted. */
  above: Lines;
  /** Up to the rule's next match. */
  below: Lines;
}

/** One kind of line that a tool prints. */
export interface Rule extends Pick<Reading, 'check' | 'rejection' | 'mayBeLogged'> {
  /** Begins with `^` and has no flags. Groups that are named as `Parts` are kept. */
  line: RegExp;
  /** For a line that a log or a document may hold too: it counts only as the output's first, or first or last. */
  only?: 'first' | 'at an end';
  /** Adds to the groups, or replaces them. `undefined` says that the line only looks like a diagnostic. */
  read?(groups: Record<string, string | undefined>, around: Around): Reading | undefined;
}
