/* How a turn ended, and with the last one its run. */
import type { DraftRun } from '../model/draft.ts';
import type { Ending, Step, StepStatus } from '../model/report.ts';
import type { Thread, Turn } from './thread.ts';
import type { Stop } from './types.ts';

const CUT_BY: Partial<Record<Stop, Ending>> = {
  tokens: { how: 'limit', limit: 'tokens' },
  context: { how: 'limit', limit: 'context' },
  refusal: { how: 'refusal' },
  filtered: { how: 'filtered' },
};

/** Undefined for a turn that ended with an answer. */
export function endingOf(turn: Turn, isLast: boolean): Ending | undefined {
  const { end, stop, isAnswered, isMarked, hasPrompt, response } = turn;
  const stepId = response?.id;
  if (end && end.how !== 'answered' && end.how !== 'unanswered')
    return { ...end, how: end.how, stepId: end.stepId ?? stepId };
  const cut = stop && CUT_BY[stop];
  if (cut) return { ...cut, stepId };
  // A turn that only compacts, or runs the user's own command, asks the model nothing.
  if (end)
    return end.how === 'unanswered' && !(isAnswered ?? !hasPrompt)
      ? { how: 'unanswered', stepId: turn.step.id }
      : undefined;
  const isOver =
    !isMarked && (isAnswered || stop === 'done') && stop !== 'more' && !(isLast && stop === 'partial');
  return isOver ? undefined : { how: 'cut-off' };
}

export function lastEndingOf({ turns }: Thread): Ending | undefined {
  return turns.length > 0 ? endingOf(turns.at(-1)!, true) : { how: 'cut-off' };
}

export function statusOf(ending: Ending | undefined): StepStatus {
  if (!ending) return 'ok';
  return ending.how === 'error' || ending.how === 'crash' ? 'failed' : 'unfinished';
}

export function lacksResult({ call }: Step): boolean {
  return call?.cutShort === 'no result';
}

export function verdictOn(thread: Thread): Pick<DraftRun, 'outcome' | 'ending'> {
  const turn = thread.turns.at(-1);
  if (!turn) return { outcome: 'unknown' };
  const steps = thread.steps.slice(thread.steps.lastIndexOf(turn.step));
  const openCall = turn.end ? undefined : steps.findLast(lacksResult);
  const ending = endingOf(turn, true) ?? (openCall && { how: 'cut-off' });
  if (!turn.end && thread.about.lacks?.includes('ending') && (!ending || ending.how === 'cut-off'))
    return { outcome: 'unknown' };
  if (!ending) return { outcome: 'ok' };
  const culprit =
    ending.how === 'cut-off'
      ? (openCall ?? steps.at(-1))
      : ending.how === 'interrupted'
        ? stoppedCall(steps)
        : undefined;
  return {
    outcome: statusOf(ending) === 'failed' ? 'failed' : 'stopped',
    ending: { ...ending, stepId: culprit?.id ?? ending.stepId },
  };
}

function stoppedCall(steps: readonly Step[]): Step | undefined {
  return steps
    .slice(steps.findLastIndex(({ type }) => type === 'model') + 1)
    .find(({ kind, status }) => kind === 'call' && (status === 'refused' || status === 'unfinished'));
}
