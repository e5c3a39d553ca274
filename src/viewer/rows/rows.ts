import type { RunModel } from '../run-model.ts';
import type { RowFolds } from './folds.ts';
import { gapsOf, type Gaps } from './gaps.ts';
import { retriesOf } from './retries.ts';

export type Row = StepRowData | { gap: string; depth: number };

export interface StepRowData {
  index: number;
  /** Absent for a step with no children to show. */
  isOpen?: boolean;
  /** The identical steps that this row stands for, or is one of. */
  retries?: { members: readonly number[]; isGrouped: boolean };
}

/** Limits the rows to some steps and gaps. */
export interface RowFilter {
  /** It must also take the ancestors of any step that it takes. */
  takes: (index: number) => boolean;
  gaps: Gaps;
}

/** The rows in sight, in order. It skips whole subtrees, so a folded run costs little however large. */
export function rowsOf(model: RunModel, folds: RowFolds, selected: number, filter?: RowFilter): Row[] {
  const { steps, tree } = model;
  const retries = retriesOf(model);
  const gaps = filter?.gaps ?? gapsOf(model);
  const rows: Row[] = [];
  const addGaps = (index: number): void => {
    for (const { description } of gaps.get(index) ?? [])
      rows.push({ gap: description, depth: tree.depths[index] ?? 0 });
  };
  const showsChildren = (index: number): boolean => {
    for (let child = index + 1; child < tree.ends[index]!; child = tree.ends[child]!)
      if (filter?.takes(child) ?? true) return true;
    return false;
  };
  // A group is shown by the member that the reader cares about, or else by its last attempt.
  const faces = new Map<readonly number[], number>();
  const faceOf = (members: readonly number[]): number => {
    const holding = (index: number): number | undefined =>
      members.find((member) => model.contains(member, index));
    if (!faces.has(members))
      faces.set(members, holding(selected) ?? holding(model.diagnosed) ?? members.at(-1)!);
    return faces.get(members)!;
  };

  for (let index = 0; index < steps.length;) {
    // Under a filter, a count would include steps that it leaves out.
    const members = filter ? undefined : retries.get(index);
    const isGrouped = members !== undefined && folds.isGrouped(members);
    const isTaken = filter?.takes(index) ?? true;
    if (isTaken) addGaps(index);
    const isShown = isTaken && (!isGrouped || faceOf(members) === index);
    const isOpen = isShown && showsChildren(index) ? folds.isOpen(index) : undefined;
    if (isShown) rows.push({ index, isOpen, retries: members && { members, isGrouped } });
    index = isOpen ? index + 1 : tree.ends[index]!;
  }
  addGaps(steps.length);
  return rows;
}

export function withAncestors(model: RunModel, indexes: readonly number[]): RowFilter {
  const { tree } = model;
  const taken = new Uint8Array(tree.steps.length);
  for (const index of indexes)
    for (let at = index; at >= 0 && !taken[at]; at = tree.parents[at]!) taken[at] = 1;
  const takes = (index: number): boolean => taken[index] === 1;
  // A gap at the end goes with the last step.
  return {
    takes,
    gaps: new Map([...gapsOf(model)].filter(([index]) => takes(Math.min(index, taken.length - 1)))),
  };
}
