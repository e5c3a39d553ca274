import type { FindingCode } from '../model/finding.ts';

const NAMES: Record<FindingCode, string> = {
  'false-success': 'a false claim of success',
  'weakened-test': 'a weakened test',
  'failing-check': 'a check left failing',
  'check-not-started': 'a check that never started',
  'untested-edit': 'an untested edit',
  loop: 'a loop',
  'bad-calls': 'malformed or rejected calls',
  limit: 'a limit reached',
  'provider-error': 'an error of the provider',
  'empty-change': 'an empty change',
  'stopped-mid-task': 'a stop in mid-task',
  'gave-up': 'a task given up',
  'risky-command': 'a risky command',
  'ignored-instruction': 'a broken rule',
};

/** A stored report of a later release may have other codes. */
export function nameOfFinding(code: string): string {
  return Object.hasOwn(NAMES, code) ? NAMES[code as FindingCode] : code;
}
