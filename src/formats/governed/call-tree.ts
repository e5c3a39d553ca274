import { append } from '../../common/collections.ts';
import { compareText, cutCycles } from '../../report/order.ts';
import type { Call, RunEvents, Trail } from './trail.ts';

/** The calls of one run, finished or not. */
export interface CallTree {
  /** All three lists are in the order the calls began. */
  calls: Call[];
  topLevel: Call[];
  children: Map<Call, Call[]>;
  parents: Map<Call, Call>;
}

export function growCallTree(run: RunEvents, trail: Trail): CallTree {
  const calls = [...run.calls.values()];
  for (const [id, evaluation] of run.evaluations) {
    if (!trail.runIdByCall.has(id)) calls.push({ id, ...evaluation, status: 'unfinished' });
  }
  calls.sort(byStart);

  const indexById = new Map<string | undefined, number>();
  calls.forEach((call, index) => indexById.set(call.id, index));
  const parentIndexes = calls.map((call) => indexById.get(call.parentId) ?? -1);
  cutCycles(parentIndexes);

  const tree: CallTree = { calls, topLevel: [], children: new Map(), parents: new Map() };
  calls.forEach((call, index) => {
    const parentIndex = parentIndexes[index]!;
    if (parentIndex < 0) return void tree.topLevel.push(call);
    const parent = calls[parentIndex]!;
    tree.parents.set(call, parent);
    append(tree.children, parent, call);
  });
  return tree;
}

/** Undated items go last, and ties go by id. */
export function byStart(a: { id: string; start?: number }, b: { id: string; start?: number }): number {
  return (a.start ?? Number.MAX_VALUE) - (b.start ?? Number.MAX_VALUE) || compareText(a.id, b.id);
}

export function endOf({ start, duration }: { start?: number; duration?: number }): number | undefined {
  return start === undefined ? undefined : start + (duration ?? 0);
}
