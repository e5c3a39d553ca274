import { groupBy } from '../../common/collections.ts';
import type { Thread } from './thread.ts';

export interface Member {
  thread: Thread;
  /** Absent for the root. */
  parent?: Thread;
}

/** Groups threads under their roots, parents first. A subagent whose parent was not given is a root. */
export function familiesOf(threads: readonly Thread[]): Member[][] {
  const oldestFirst = threads.toSorted((a, b) => startOf(a) - startOf(b));
  const rollouts = groupBy(oldestFirst, ({ header }): string | undefined => header.id);
  const children = groupBy(threads, (child) => parentAmong(rollouts.get(child.header.parentId) ?? [], child));

  const placed = new Set<Thread>();
  const families: Member[][] = [];
  const roots = children.get(undefined) ?? [];
  // The second pass finds only threads that name each other as parents.
  for (const root of [...roots, ...threads]) {
    if (placed.has(root)) continue;
    placed.add(root);
    const family: Member[] = [{ thread: root }];
    for (const { thread: parent } of family) {
      for (const thread of children.get(parent) ?? []) {
        if (!placed.has(thread)) family.push({ thread, parent });
        placed.add(thread);
      }
    }
    families.push(family);
  }
  return families;
}

/** Of the parent's rollouts, the one that was being written when the child began. */
function parentAmong(oldestFirst: readonly Thread[], child: Thread): Thread | undefined {
  return oldestFirst.findLast((rollout) => startOf(rollout) <= startOf(child)) ?? oldestFirst[0];
}

function startOf({ header }: Thread): number {
  return header.start ?? 0;
}

/** Of several copies of one rollout, the longest holds all that the others do. */
export function withoutCopies(threads: readonly Thread[]): { kept: Thread[]; copies: Thread[] } {
  const longest = new Map<string, Thread>();
  for (const thread of threads) {
    if (thread.records > (longest.get(thread.header.rolloutId)?.records ?? -1))
      longest.set(thread.header.rolloutId, thread);
  }
  return {
    kept: [...longest.values()],
    copies: threads.filter((thread) => longest.get(thread.header.rolloutId) !== thread),
  };
}
