import { describeMove } from '../../output/wording/comparison.ts';
import type { Transition } from '../../model/report.ts';
import { matchSequences } from './match-sequences.ts';
import { stableText } from './stable-text.ts';
import { Numbering, type Signature } from './run-tree.ts';

export interface RouteChange {
  good?: Transition;
  bad?: Transition;
}

/**
 * Where the two paths through the graph first fork. Failing that, the first move that only one of them made,
 * as a run does that goes round again or ends early.
 */
export function firstRouteChange(good: Transition[], bad: Transition[]): RouteChange | undefined {
  const numbering = new Numbering();
  const signed = (transitions: Transition[]): (Signature & { transition: Transition })[] =>
    transitions.map((transition) => {
      const key = numbering.of(stableText(describeMove(transition)));
      return { key, shape: key, exact: key, transition };
    });

  let first: RouteChange | undefined;
  let gap: RouteChange = {};
  for (const pair of matchSequences(signed(good), signed(bad), () => 1).pairs) {
    if (pair.good && pair.bad) {
      gap = {};
      continue;
    }
    gap = { good: gap.good ?? pair.good?.transition, bad: gap.bad ?? pair.bad?.transition };
    if (gap.good && gap.bad) return gap;
    first ??= gap;
  }
  return first;
}
