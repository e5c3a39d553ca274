/* Which threads make one run, and where in it each subagent lies. */
import { append, groupBy } from '../common/collections.ts';
import type { Step } from '../model/report.ts';
import type { Delegation } from './calls.ts';
import type { Thread } from './thread.ts';

export interface Member {
  thread: Thread;
  /** Absent for the root. */
  parent?: Thread;
  /** The call that started it, where the log shows one. */
  starter?: Step;
  /** The session that it began as a copy of, if that was read too. */
  original?: Thread;
}

export function sessionIdOf({ identity }: Thread): string {
  return identity.sessionId ?? identity.id;
}

/** Each family has its root first. A subagent whose parent was not read is a root. */
export function familiesOf(threads: readonly Thread[]): Member[][] {
  const oldestFirst = threads.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
  const sessions = groupBy(oldestFirst, (thread): string | undefined => sessionIdOf(thread));
  // A parent may also be named by the id of one such file.
  for (const thread of threads)
    if (!sessions.has(thread.identity.id)) sessions.set(thread.identity.id, [thread]);
  // Of a session's files, the one that was being written when the other thread began.
  const partOf = (sessionId: string | undefined, { start = 0 }: Thread): Thread | undefined => {
    const parts = sessions.get(sessionId);
    return parts?.findLast((part) => (part.start ?? 0) <= start) ?? parts?.[0];
  };
  const children = groupBy(oldestFirst, (child) => partOf(child.identity.parentId, child));

  const placed = new Set<Thread>();
  const families: Member[][] = [];
  // After the roots, only threads are left that name each other as parents.
  for (const root of [...threads.filter((thread) => !sessions.has(thread.identity.parentId)), ...threads]) {
    if (placed.has(root)) continue;
    placed.add(root);
    const family: Member[] = [{ thread: root }];
    for (const member of family) {
      member.original = partOf(member.thread.identity.forkOf, member.thread);
      for (const thread of children.get(member.thread) ?? []) {
        if (!placed.has(thread)) family.push({ thread, parent: member.thread });
        placed.add(thread);
      }
    }
    if (family.length > 1) findStarters(family);
    families.push(family);
  }
  return families;
}

/** By the call's id, else by the thread that its result names, else by its task. */
function findStarters(family: Member[]): void {
  const delegations = family.flatMap(({ thread }) => thread.calls.delegations);
  const byCallId = new Map(delegations.toReversed().map(({ callId, step }) => [callId, step]));
  const byThreadId = new Map(family.toReversed().flatMap(({ thread }) => [...thread.calls.starters]));
  const subagents = family.slice(1);
  for (const member of subagents) {
    const { callId } = member.thread.about;
    const named =
      callId === undefined ? undefined : (byCallId.get(callId) ?? member.parent!.calls.stepOf(callId));
    member.starter = named ?? byThreadId.get(sessionIdOf(member.thread));
  }

  const taken = new Set([...byThreadId.values(), ...subagents.map(({ starter }) => starter)]);
  const freeByTask = new Map<string | undefined, Delegation[]>();
  for (const delegation of delegations.toReversed())
    if (delegation.task !== undefined && !taken.has(delegation.step))
      append(freeByTask, delegation.task, delegation);
  for (const member of subagents.filter(({ starter }) => !starter)) {
    const free = freeByTask.get(member.thread.task) ?? [];
    // A call that was denied or invalid started nothing, and its retry has the same task.
    while (free.length > 1 && ['refused', 'failed'].includes(free.at(-1)!.step.status)) free.pop();
    member.starter = free.pop()?.step;
  }
}
