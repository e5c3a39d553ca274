import type { Outcome, StepStatus } from '../../model/report.ts';

/** The set of statuses is open, so this also covers `tab-crashed`, `target-mismatch` and their like. */
const FAILING_STATUS = /error|fail|timeout|crash|mismatch|blocked|unresolved|false-heal/;

export const STATUS_OF_OUTCOME: Record<Outcome, StepStatus> = {
  ok: 'ok',
  failed: 'failed',
  stopped: 'refused',
  unknown: 'unfinished',
};

export function isFailingStatus(status: string | undefined): boolean {
  return status !== undefined && FAILING_STATUS.test(status);
}

export function isPolicyCode(code: string | undefined): boolean {
  return code?.startsWith('policy.') ?? false;
}
