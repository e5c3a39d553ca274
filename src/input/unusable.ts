/* A path that gave nothing is kept as a source with one problem, so that a stored report still names it. */
import { InputError } from '../common/error.ts';
import type { Source } from '../model/report.ts';

export const UNUSABLE_PATH = 'unusable-path';

export interface UnusablePath {
  path: string;
  /** One sentence. */
  reason: string;
}

/** `reason` is a clause that names no path, such as "it is empty". */
export class UnusableFileError extends Error {
  constructor(
    readonly reason: string,
    readonly line?: number,
  ) {
    super(reason);
  }

  toInputError(name: string): InputError {
    return new InputError(`Cannot read ${name}${this.line ? `:${this.line}` : ''}: ${this.reason}.`);
  }

  get sentence(): string {
    return `${this.reason.charAt(0).toUpperCase()}${this.reason.slice(1)}.`;
  }

  toSource(path: string): Source {
    const problem = { code: UNUSABLE_PATH, message: this.sentence, ...(this.line && { line: this.line }) };
    return { path, format: 'unknown', records: 0, damaged: 0, problems: [problem] };
  }
}

/** A search of its folder would have passed over the file. */
export class NoTraceError extends UnusableFileError {}

/** The file passes one of the limits, which the reason names. */
export class LimitError extends UnusableFileError {}

export function unusablePathsIn(sources: readonly Source[]): UnusablePath[] {
  return sources.flatMap(({ path, problems }) =>
    problems.filter(({ code }) => code === UNUSABLE_PATH).map(({ message }) => ({ path, reason: message })),
  );
}
