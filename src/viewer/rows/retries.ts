import { isTroubled, type StepTree } from '../../report/tree.ts';
import { lazyModel } from '../run-model.ts';
import { gapsOf } from './gaps.ts';

/** For each step in a row of identical siblings, the indexes of them all. Members share one array. */
export type Retries = Map<number, readonly number[]>;

/** Two equal steps that worked are more likely two jobs than a retry. */
const FEWEST = { troubled: 2, ok: 3 };

export const retriesOf = lazyModel((model): Retries => {
  const { tree } = model;
  const gaps = gapsOf(model);
  const { steps, parents, ends } = tree;
  const groups = new Map<number, number[]>();
  for (let index = 0; index < steps.length; index++) {
    const next = ends[index]!;
    if (parents[next] !== parents[index] || gaps.has(next) || !areIdentical(tree, index, next)) continue;
    const group = groups.get(index) ?? [index];
    group.push(next);
    groups.set(index, group).set(next, group);
  }
  for (const [index, group] of groups) {
    if (group.length < FEWEST[isTroubled(steps[index]!) ? 'troubled' : 'ok']) groups.delete(index);
  }
  return groups;
});

/** The same work with the same result, down to the last descendant. */
function areIdentical({ steps, ends, depths }: StepTree, first: number, second: number): boolean {
  const size = ends[first]! - first;
  if (ends[second]! - second !== size) return false;
  for (let offset = 0; offset < size; offset++) {
    const a = steps[first + offset]!;
    const b = steps[second + offset]!;
    const isSame =
      a.key === b.key &&
      (!a.call || (a.repeats ?? a.id) === b.repeats) &&
      a.name === b.name &&
      a.status === b.status &&
      a.summary === b.summary &&
      a.message === b.message &&
      a.warning === b.warning &&
      depths[first + offset] === depths[second + offset];
    if (!isSame) return false;
  }
  return true;
}
