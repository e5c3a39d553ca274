import type { RunModel } from '../run-model.ts';
import type { Folds } from './folds.ts';

export type Row = StepRowData | { gap: string; depth: number };

export interface StepRowData {
  index: number;
  /** Absent for a step with no children to show. */
  isOpen?: boolean;
  /** The identical steps that this row stands for, or is one of. */
  retries?: { members: readonly number[]; isGrouped: boolean };
}

/** Limits the rows to some steps. It must also take the ancestors of any step that it takes. */
export type StepFilter = (index: number) => boolean;

/** The rows in sight, in order. It skips whole subtrees, so a folded run costs little however large. */
export function rowsOf(model: RunModel, folds: Folds, selected: number, filter?: StepFilter): Row[] {
  const { steps, tree, gaps, retries } = model;
  const rows: Row[] = [];
  const addGaps = (index: number): void => {
    for (const gap of gaps.get(index) ?? []) rows.push({ gap, depth: tree.depths[index] ?? 0 });
  };
  const showsChildren = (index: number): boolean => {
    for (let child = index + 1; child < tree.ends[index]!; child = tree.ends[child]!)
      if (filter?.(child) ?? true) return true;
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
    const isTaken = filter?.(index) ?? true;
    if (isTaken) addGaps(index);
    const isShown = isTaken && (!isGrouped || faceOf(members) === index);
    const isOpen = isShown && showsChildren(index) ? folds.isOpen(index) : undefined;
    if (isShown) rows.push({ index, isOpen, retries: members && { members, isGrouped } });
    index = isOpen ? index + 1 : tree.ends[index]!;
  }
  if (filter?.(steps.length - 1) ?? true) addGaps(steps.length);
  return rows;
}

export function withAncestors({ tree }: RunModel, indexes: readonly number[]): StepFilter {
  const taken = new Uint8Array(tree.steps.length);
  for (const index of indexes)
    for (let at = index; at >= 0 && !taken[at]; at = tree.parents[at]!) taken[at] = 1;
  return (index) => taken[index] === 1;
}
