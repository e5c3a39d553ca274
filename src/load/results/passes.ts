import type { DraftReport } from '../../model/draft.ts';

/** Keeps each pass once, and only if no run has its test. */
export function withUntracedPasses(draft: DraftReport, passes: readonly { key: string }[]): DraftReport {
  const keys = new Set(passes.map(({ key }) => key));
  for (const { test } of draft.runs) if (test) keys.delete(test.key);
  return { ...draft, untracedPasses: keys.size > 0 ? Array.from(keys, (key) => ({ key })) : undefined };
}
