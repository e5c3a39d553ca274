import type { DraftReport } from '../../model/draft.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import type { RunTest } from '../../model/report.ts';

/**
 * Keeps a result that has no trace only if no run stands for it already, as one from another shard may. A pass is
 * kept once.
 */
export function withUntracedPasses(draft: DraftReport, passes: readonly { key: string }[]): DraftReport {
  const keys = new Set(passes.map(({ key }) => key));
  for (const { test } of draft.runs) if (test) keys.delete(test.key);
  const traced = new Set(draft.runs.flatMap(({ test }) => (test?.trace ? [resultOf(test)] : [])));
  return {
    ...draft,
    runs: draft.runs.filter(({ test }) => !test || test.trace || !traced.has(resultOf(test))),
    untracedPasses: keys.size > 0 ? Array.from(keys, (key) => ({ key })) : undefined,
  };
}

function resultOf({ key, status, message = '' }: RunTest): string {
  return JSON.stringify([key, status, withoutMarkerNumbers(message)]);
}
