/* What can be wrong with the work. docs/findings.md has a row for each code. */

export type Level = 'problem' | 'caution' | 'note';

export type FindingCode =
  | 'false-success'
  | 'weakened-test'
  | 'failing-check'
  | 'check-not-started'
  | 'untested-edit'
  | 'loop'
  | 'bad-calls'
  | 'limit'
  | 'provider-error'
  | 'empty-change'
  | 'stopped-mid-task'
  | 'gave-up'
  | 'risky-command'
  | 'ignored-instruction';

/** Remarks on a run's structure, which are always notes. */
export type NoteCode =
  'repeated-failure' | 'late-denial' | 'unfinished-call' | 'compaction' | 'time' | 'tokens';
