import type { FindingCode, Hit, NoteCode } from '../model/finding.ts';

/** Every code of an observation. Within a level, findings are listed in this order. */
export const CODES: readonly (FindingCode | NoteCode)[] = [
  'false-success',
  'weakened-test',
  'failing-check',
  'check-not-started',
  'untested-edit',
  'loop',
  'bad-calls',
  'limit',
  'provider-error',
  'empty-change',
  'stopped-mid-task',
  'gave-up',
  'risky-command',
  'ignored-instruction',
  'repeated-failure',
  'late-denial',
  'unfinished-call',
  'compaction',
  'time',
  'tokens',
];

const LEVELS = ['problem', 'caution', 'note'];

export function mostSeriousFirst(a: Hit, b: Hit): number {
  return LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) || CODES.indexOf(a.code) - CODES.indexOf(b.code);
}
