import type { Step } from '../../model/report.ts';
import { isAgentWork, isTroubled } from '../../report/tree.ts';
import { lazyModel, type RunModel } from '../run-model.ts';
import { gapsOf } from './gaps.ts';

export interface CountsBelow {
  failed: number;
  /** Held, refused, unfinished or flagged. */
  troubled: number;
  gaps: number;
  /** Tool and model calls. */
  work: number;
}

export function countsBelow(model: RunModel, index: number): CountsBelow {
  const count = (totals: Int32Array): number => totals[model.tree.ends[index]!]! - totals[index + 1]!;
  const { failed, troubled, gaps, work } = runningTotalsOf(model);
  return { failed: count(failed), troubled: count(troubled), gaps: count(gaps), work: count(work) };
}

/** So that any subtree is counted by one subtraction. */
const runningTotalsOf = lazyModel((model) => {
  const gaps = gapsOf(model);
  const totalsOf = (counts: (step: Step, index: number) => boolean): Int32Array => {
    const totals = new Int32Array(model.steps.length + 1);
    model.steps.forEach((step, index) => (totals[index + 1] = totals[index]! + Number(counts(step, index))));
    return totals;
  };
  return {
    failed: totalsOf((step) => step.status === 'failed'),
    troubled: totalsOf((step) => step.status !== 'failed' && isTroubled(step)),
    gaps: totalsOf((_, index) => gaps.has(index)),
    work: totalsOf(isAgentWork),
  };
});
