import { appendFileSync, statSync } from 'node:fs';
import { systemReason } from '../../input/system-error.ts';
import { summaryWithin, type Summary } from '../../output/ci/summary.ts';

/** GitHub drops the whole summary of a step that writes more. */
const STEP_SUMMARY_BYTES = 1024 * 1024;

/** Appends as much as fits beside what the step has written already. Returns why, if it could add nothing. */
export function appendStepSummary(path: string, summary: Summary): string | undefined {
  try {
    const used = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const gap = used > 0 ? '\n\n' : '';
    const text = summaryWithin(summary, STEP_SUMMARY_BYTES - used - gap.length);
    if (text === undefined) return "it is at GitHub's limit of 1 MiB";
    appendFileSync(path, gap + text);
    return undefined;
  } catch (error) {
    return systemReason(error);
  }
}
