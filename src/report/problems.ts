import type { Problem } from '../model/report.ts';

/** One code for each kind of problem, whatever the format. docs/traces.md explains them. */
export const PROBLEM_CODES = [
  'invalid-line',
  'torn-record',
  'invalid-record',
  'newer-version',
  'other-format',
  'empty-file',
  'unreadable-file',
  'unusable-path',
  'missing-start',
  'missing-end',
  'missing-parent',
  'missing-subagent',
  'parent-cycle',
  'reused-id',
  'sequence-gap',
  'sequence-repeat',
  'trace-changed',
  'tracing-off',
  'state-mismatch',
  'more-problems',
] as const;

export type ProblemCode = (typeof PROBLEM_CODES)[number];

/** One that this release finds. A stored report of a later one may have other codes. */
export type FoundProblem = Problem & { code: ProblemCode };
