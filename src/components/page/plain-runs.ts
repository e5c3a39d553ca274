import type { Run } from '../../model/report.ts';
import { otherProblemsOf } from '../../output/wording/verdict.ts';
import { worstFirst } from '../../report/shown-outcome.ts';

// The page stays small however many runs there are. The embedded data holds the rest.
const SHOWN = 16;

/** The runs that the plain page tells. The verdict links to those that are `open`. */
export function plainRunsOf(runs: readonly Run[], leading: Run): { told: Set<Run>; open: Run[] } {
  const open = [leading, ...otherProblemsOf(runs, leading).first.map(({ run }) => run)];
  const told = new Set(open);
  for (const run of worstFirst(runs)) if (told.size < SHOWN) told.add(run);
  return { told, open };
}
