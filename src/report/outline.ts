import type { Run, Step } from '../model/report.ts';
import { focusOf } from './shown-outcome.ts';
import { hasFailed } from './story/moments.ts';
import { isAgentWork, isTroubled, StepTree } from './tree.ts';

/** A step, or a count of the steps left out at this place. */
export type OutlineRow = { depth: number } & ({ step: Step } | { omitted: number; failed: number });

const DEEPEST_PATH = 12;
const STEPS_BEFORE_DIAGNOSIS = 12;

/**
 * A run's steps in at most about `limit` rows. A longer run keeps the path to its diagnosis, the steps
 * just before that, and its latest troubles and calls.
 */
export function outline(run: Run, limit: number): OutlineRow[] {
  const tree = new StepTree(run.steps);
  if (run.steps.length <= limit)
    return run.steps.map((step, index) => ({ step, depth: tree.depths[index]! }));

  const rows: OutlineRow[] = [];
  const ancestors: number[] = [];
  let next = 0;
  const omitUntil = (end: number, depth: number): void => {
    const failed = run.steps.slice(next, end).filter(hasFailed).length;
    if (end > next) rows.push({ omitted: end - next, failed, depth });
  };
  const focus = focusOf(run);
  const diagnosed = run.steps.findLastIndex(({ id }) => id === focus);
  for (const index of chooseSteps(tree, diagnosed, limit / 2)) {
    while (ancestors.length > 0 && tree.ends[ancestors.at(-1)!]! <= index) ancestors.pop();
    omitUntil(index, ancestors.length);
    rows.push({ step: run.steps[index]!, depth: ancestors.length });
    ancestors.push(index);
    next = index + 1;
  }
  omitUntil(run.steps.length, 0);
  return rows;
}

function chooseSteps(tree: StepTree, diagnosed: number, limit: number): number[] {
  const last = tree.steps.length - 1;
  const focus = diagnosed < 0 ? last : diagnosed;
  const path = tree.pathTo(focus);
  const chosen = new Set([...path.slice(0, 1), ...path.slice(-DEEPEST_PATH)]);
  const choose = (index: number): void => {
    if (tree.depths[index]! < DEEPEST_PATH) for (const each of tree.pathTo(index)) chosen.add(each);
  };
  const earliest = Math.max(0, focus - STEPS_BEFORE_DIAGNOSIS);
  for (let index = focus - 1; index >= earliest && chosen.size < limit; index--) choose(index);
  for (const isWanted of [isTroubled, isAgentWork]) {
    for (let index = last; index >= 0 && chosen.size < limit; index--) {
      if (isWanted(tree.steps[index]!)) choose(index);
    }
  }
  return [...chosen].sort((a, b) => a - b);
}
