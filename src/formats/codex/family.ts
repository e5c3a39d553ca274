import { append } from '../../model/collections.ts';
import type { Thread } from './thread.ts';

export interface Member {
  thread: Thread;
  /** Absent for the root. */
  parent?: Thread;
}

/** Groups threads under their roots, parents first. A subagent whose parent was not given is a root. */
export function familiesOf(threads: readonly Thread[]): Member[][] {
  const ids = new Set(threads.map(({ header }) => header.id));
  const children = new Map<string | undefined, Thread[]>();
  for (const thread of threads) {
    const { parentId } = thread.header;
    append(children, parentId, thread);
  }

  const placed = new Set<Thread>();
  const families: Member[][] = [];
  const roots = threads.filter(({ header }) => !ids.has(header.parentId ?? ''));
  // The second pass finds only threads that name each other as parents.
  for (const root of [...roots, ...threads]) {
    if (placed.has(root)) continue;
    placed.add(root);
    const family: Member[] = [{ thread: root }];
    for (const { thread: parent } of family) {
      for (const thread of children.get(parent.header.id) ?? []) {
        if (!placed.has(thread)) family.push({ thread, parent });
        placed.add(thread);
      }
    }
    families.push(family);
  }
  return families;
}

/** Of several rollouts of one thread, the longest holds all that the others do. */
export function withoutCopies(threads: readonly Thread[]): { kept: Thread[]; copies: Thread[] } {
  const longest = new Map<string, Thread>();
  for (const thread of threads) {
    if (thread.records > (longest.get(thread.header.id)?.records ?? -1))
      longest.set(thread.header.id, thread);
  }
  return {
    kept: [...longest.values()],
    copies: threads.filter((thread) => longest.get(thread.header.id) !== thread),
  };
}
