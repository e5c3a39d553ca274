import type { ReportData, Run } from '../../model/report.ts';
import { isStopped } from '../../report/tree.ts';

/** A span is written when it ends, so until then its children have no parent. */
const AWAITS_MORE = new Set(['missing-end', 'missing-parent']);

/** The runs whose only reason for not being OK is that their trace has no end. */
export function runsUnderWay({ runs, sources }: ReportData): Set<Run> {
  const open = new Set(
    sources
      .filter(({ problems }) => problems.some(({ code }) => AWAITS_MORE.has(code)))
      .map(({ path }) => path),
  );
  return new Set(
    runs.filter(({ outcome, sources, steps, diagnosis }) => {
      if (outcome === 'ok' || outcome === 'failed' || !sources.some((path) => open.has(path))) return false;
      const diagnosed = steps.findLast(({ id }) => id === diagnosis?.stepId);
      return !diagnosed || !isStopped(diagnosed);
    }),
  );
}
