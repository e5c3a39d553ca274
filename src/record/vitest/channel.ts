/* What the reporter, in Vitest's main process, and the fixture, in a worker, tell each other. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';

/** Of the settings in Vitest's provided context, and of the attempts in a test's meta. */
export const KEY = 'renderTraceReport';

/** Every name that `attemptFolder` can give. */
export const ATTEMPT_FOLDER = /^vitest-[\da-f]{16}-\d+$/;

export interface Settings {
  /** Absolute. Absent when it cannot be written to. */
  traces?: string;
  redact?: readonly string[];
  omitMessages?: boolean;
}

/** One retry or repeat of a test. */
export interface Attempt {
  /** Vitest keeps the errors of all attempts in one list. This attempt's start here. */
  firstError: number;
  /** Absolute paths. */
  attached: string[];
  hasSteps?: boolean;
  /** The test's name, if the writer masks a part of it. */
  title?: string;
  /** Its first error, as the writer masks it. */
  failure?: { message?: string };
  /** Why something was not recorded. */
  warning?: string;
}

export interface Meta {
  [KEY]?: Attempt[];
}

/** Both sides work it out, so that a trace is found even when its worker died before it could report. */
export function attemptFolder(traces: string, testId: string, attempt: number): string {
  const hash = createHash('sha256').update(testId).digest('hex').slice(0, 16);
  return join(traces, `vitest-${hash}-${attempt}`);
}
