/* What can be wrong with the work. docs/findings.md has a row for each code. */
import type { Risk } from './signals.ts';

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

export interface CheckHistory {
  /** How it came out without the agent's changes. */
  before?: 'failed' | 'passed';
  /** Only a run that left its failures out passed after it. */
  isNarrowed: boolean;
}

/** What a rule found. It holds no text: its sentence is made after redaction. Steps are given by index. */
export type Hit = { level: Level; step?: number; related?: number[] } & (
  | { code: 'false-success'; claim: 'tests' | 'build' | 'lint' | 'done'; check: CheckHistory }
  | { code: 'failing-check'; check: CheckHistory; isAdmitted: boolean }
  | { code: 'untested-edit'; changes: number[]; lastCheck?: number }
  | {
      code: 'weakened-test';
      change: number;
      how: 'deleted' | 'skips' | 'only' | 'tests' | 'assertions';
      count: number;
    }
  | { code: 'empty-change'; how: 'empty' | 'no source' | 'edits failed' }
  | { code: 'risky-command'; risk: Risk; count: number }
  | { code: 'loop' | 'bad-calls' | 'repeated-failure' | 'late-denial'; count: number }
  | { code: 'unfinished-call' | 'compaction'; count: number }
  | { code: 'ignored-instruction'; /** Its place in the session's list. */ breach: number }
  | { code: 'time'; part: number; total: number }
  | { code: 'tokens'; count: number; part: number; total: number }
  | { code: 'check-not-started' | 'limit' | 'provider-error' | 'stopped-mid-task' | 'gave-up' }
);
