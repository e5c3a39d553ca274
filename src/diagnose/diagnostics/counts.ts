import type { TestCounts } from '../../model/call.ts';

/** Reads a summary such as "1 failed, 2 passed". An error counts as a failure. */
export function countsIn(summary: string | undefined): TestCounts {
  const sum = (words: RegExp): number =>
    Array.from((summary ?? '').matchAll(/(?<!\d)(\d{1,9}) ([a-z]+)/g))
      .filter(([, , word]) => words.test(word!))
      .reduce((total, [, count]) => total + Number(count), 0);
  return {
    passed: sum(/^(?:passed|passing|flaky)$/),
    failed: sum(/^(?:failed|failing|errors?|exceptions?)$/),
    skipped: sum(/^(?:skipped|ignored|pending|todo)$/),
  };
}

/** For a summary that gives the total in place of the passes. */
export function countsOfTotal(total: number, failed: number, skipped: number): TestCounts {
  return { passed: Math.max(0, total - failed - skipped), failed, skipped };
}
