import type { Step } from '../model/report.ts';

/** By code unit, so that no locale changes the order. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Latest start first and undated runs last. The sort is stable, so ties keep their format's order. */
export function newestFirst<T extends { start?: number }>(runs: readonly T[]): T[] {
  return runs.toSorted((a, b) => (b.start ?? -Number.MAX_VALUE) - (a.start ?? -Number.MAX_VALUE));
}

/**
 * Puts parents before their children and keeps the order of siblings. A step becomes a root when its
 * parent is missing, or when it is the one at which a cycle of parents is cut. Steps that are in order
 * come back as the same list.
 */
export function depthFirst(steps: Step[]): Step[] {
  if (isDepthFirst(steps)) return steps;

  const indexById = new Map<string, number>();
  steps.forEach((step, index) => indexById.set(step.id, index));
  const parents = steps.map((step) =>
    step.parentId === undefined ? -1 : (indexById.get(step.parentId) ?? -1),
  );
  cutCycles(parents);

  // Linked lists of children; slot 0 is the list of roots.
  const firstChild = new Int32Array(steps.length + 1).fill(-1);
  const nextSibling = new Int32Array(steps.length);
  for (let index = steps.length - 1; index >= 0; index--) {
    const slot = parents[index]! + 1;
    nextSibling[index] = firstChild[slot]!;
    firstChild[slot] = index;
  }

  const ordered: Step[] = [];
  const pending = [firstChild[0]!];
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    if (index < 0) continue;
    const step = steps[index]!;
    ordered.push(
      parents[index]! < 0 && step.parentId !== undefined ? { ...step, parentId: undefined } : step,
    );
    pending.push(nextSibling[index]!, firstChild[index + 1]!);
  }
  return ordered;
}

/** Most formats give this order already, and checking it needs no index of ids. */
function isDepthFirst(steps: readonly Step[]): boolean {
  const ancestors: (string | undefined)[] = [undefined];
  for (const { id, parentId } of steps) {
    while (ancestors.length > 0 && ancestors[ancestors.length - 1] !== parentId) ancestors.pop();
    if (ancestors.length === 0) return false;
    ancestors.push(id);
  }
  return true;
}

/** Sets one entry of each cycle to -1. `parents[i]` is the index of item i's parent, or -1. */
export function cutCycles(parents: number[]): void {
  const reachedFrom = new Int32Array(parents.length).fill(-1);
  for (let origin = 0; origin < parents.length; origin++) {
    let index = origin;
    while (index >= 0 && reachedFrom[index]! < 0) {
      reachedFrom[index] = origin;
      index = parents[index]!;
    }
    if (index >= 0 && reachedFrom[index] === origin) parents[index] = -1;
  }
}
