import { isOwnMessage } from '../checks.ts';
import type { Rule } from './rule.ts';

export const gaveUp: Rule = ({ turns, ending, isCoding }) => {
  const turn = turns.at(-1);
  const answer = turn?.steps.findLast(isOwnMessage);
  if (ending?.how === 'forfeit')
    return [{ code: 'gave-up', level: 'problem', step: ending.step ?? answer?.index }];
  const { givesUp, isDone } = answer?.signals.says ?? {};
  // An agent that was denied a call is right to stop.
  if (!isCoding || turn?.end !== 'answered' || turn.steps.some(({ status }) => status === 'refused'))
    return [];
  return givesUp && !isDone ? [{ code: 'gave-up', level: 'caution', step: answer!.index }] : [];
};
