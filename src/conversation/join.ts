/* The steps of a family as one tree. The threads' own steps are left as they are, since more records may follow. */
import type { Step, Usage } from '../model/report.ts';
import { depthFirst } from '../report/order.ts';
import { endingOf, lastEndingOf, statusOf } from './endings.ts';
import type { Member } from './family.ts';
import { locate } from './paths.ts';
import { extend, newStep } from './steps.ts';
import type { Thread, Turn } from './thread.ts';
import { addUsage } from './usage.ts';
import { wordOf } from './words.ts';

export function joinedSteps(family: readonly Member[]): { steps: Step[]; usage?: Usage } {
  const { cwd } = family[0]!.thread.about;
  const started = new Map<Step, Thread | undefined>();
  for (const { thread } of family)
    for (const step of thread.calls.starters.values()) started.set(step, undefined);
  for (const { thread, starter } of family)
    if (starter?.call?.does === 'delegate') started.set(starter, thread);

  const steps: Step[] = [];
  for (const member of family) {
    const { thread, parent, starter } = member;
    if (thread.steps.length === 0) continue;
    const holder = parent && (starter && started.has(starter) ? starter : standIn(member));
    if (holder && holder !== starter) steps.push(holder);
    const copied = copiedTurns(member);
    const own = thread.turns.filter((turn) => !copied.has(turn.step.id));
    const turns = new Map(thread.turns.map((turn) => [turn.step, turn]));
    // A subagent's only turn would say no more than the step that holds it.
    const loneTurn = holder && own.length === 1 && !own[0]!.step.usage ? own[0]!.step.id : undefined;

    for (const original of thread.steps) {
      const isCopied = copied.has(original.parentId ?? original.id);
      // The instructions in copied history did reach the subagent, so their steps stay.
      if (original.id === loneTurn || (isCopied && holder && original.type !== 'instructions')) continue;
      let step = original;
      const turn = turns.get(original);
      if (turn) step = { ...step, status: statusOf(endingOf(turn, turn === thread.turns.at(-1))) };
      if (started.has(original)) step = withSubagent(step, started.get(original));
      if (isCopied)
        step = { ...step, usage: undefined, ...(step.type === 'model' && { event: { what: 'copy' } }) };
      if (holder && (isCopied || step.parentId === undefined || step.parentId === loneTurn))
        step = { ...step, parentId: holder.id };
      if (step.files && thread.about.cwd !== cwd)
        step = relocated(step, (path) => locate(cwd, thread.about.cwd, path));
      steps.push(step);
    }
  }
  return withUsageSums(depthFirst(steps));
}

/** The ids of the steps of the turns that a fork copied from a session that was read too. */
export function copiedTurns({ thread, original }: Member): Set<string> {
  const loggedIds = new Set(original?.turns.map(({ loggedId }) => loggedId));
  const isCopy = ({ loggedId }: Turn): boolean => loggedId !== undefined && loggedIds.has(loggedId);
  return new Set(thread.turns.filter(isCopy).map(({ step }) => step.id));
}

/** The subagent's own log can tell more than its parent heard. */
function withSubagent(step: Step, subagent: Thread | undefined): Step {
  const status = subagent && statusOf(lastEndingOf(subagent));
  const isNews =
    status === 'failed'
      ? step.status !== 'refused'
      : status === 'ok' && step.call?.cutShort === 'left running';
  if (!isNews || step.call?.cutShort === 'no result') return { ...step, type: 'subagent' };
  return { ...step, type: 'subagent', status: status!, call: { ...step.call!, cutShort: undefined } };
}

/** Holds the work of a subagent that has no call of its own. */
function standIn({ thread, parent, starter }: Member): Step {
  const { identity, about, source, start, end, turns } = thread;
  const lastId = turns.at(-1)?.loggedId;
  const turn = parent!.turns.findLast(
    ({ step, loggedId }) =>
      (step.start ?? 0) <= (start ?? Infinity) || (lastId !== undefined && loggedId === lastId),
  );
  const name = about.purpose ? 'side-request' : 'subagent';
  const step = newStep(name, identity.id.slice(-8), (starter ?? turn?.step)?.id, { source, time: start });
  extend(step, end);
  return { ...step, status: statusOf(lastEndingOf(thread)), summary: wordOf(about.purpose) };
}

function relocated(step: Step, move: (path: string) => string): Step {
  const edits = step.edits?.map((edit) => ({ ...edit, path: move(edit.path) }));
  return { ...step, files: step.files?.map(move), edits };
}

/** Gives each turn and subagent the tokens of all that lies under it. */
function withUsageSums(steps: Step[]): { steps: Step[]; usage?: Usage } {
  const below = new Map<string | undefined, Usage | undefined>();
  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index]!;
    const usage = addUsage(step.usage, below.get(step.id));
    if (!usage) continue;
    if (below.delete(step.id)) steps[index] = { ...step, usage };
    below.set(step.parentId, addUsage(below.get(step.parentId), usage));
  }
  return { steps, usage: below.get(undefined) };
}
