import type { SeenStep } from '../course.ts';
import { indexesOf, type Rule } from './rule.ts';

const TIMES = 3;

const isBad = ({ event, signals }: SeenStep): boolean => event === 'no-call' || signals.isRejected === true;

export const badCalls: Rule = ({ turns }) => {
  const turn = turns.findLast(({ steps }) => steps.filter(isBad).length >= TIMES);
  if (!turn) return [];
  const bad = turn.steps.filter(isBad);
  const step = bad[TIMES - 1]!;
  const attempts = turn.steps.filter((each) => each.kind === 'call' || isBad(each));
  const level = turn !== turns.at(-1) ? 'note' : attempts.slice(-TIMES).every(isBad) ? 'problem' : 'caution';
  const related = indexesOf(bad.filter((each) => each !== step));
  return [{ code: 'bad-calls', level, step: step.index, related, count: bad.length }];
};
