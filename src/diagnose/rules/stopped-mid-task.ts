import { isOwnMessage } from '../checks.ts';
import type { Rule } from './rule.ts';

export const stoppedMidTask: Rule = ({ turns, isCoding }) => {
  const turn = turns.at(-1);
  if (!isCoding || turn?.end !== 'answered') return [];
  const last = turn.steps.findLast(
    (step) => isOwnMessage(step) || (step.kind === 'call' && !step.delegation),
  );
  const isWaiting = turn.steps.some(({ kind, status }) => kind === 'call' && status === 'unfinished');
  return last?.signals.says?.goesOn && !isWaiting
    ? [{ code: 'stopped-mid-task', level: 'problem', step: last.index }]
    : [];
};
