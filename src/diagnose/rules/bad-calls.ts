import type { SeenStep, SeenTurn } from '../course.ts';
import { indexesOf, type Rule } from './rule.ts';

const TIMES = 3;
/** Runs that pass often have a few, but seldom this many, in this share of their calls. */
const MANY = 6;
const SHARE = 0.1;

const isBad = ({ event, signals }: SeenStep): boolean => event === 'no-call' || signals.isRejected === true;

export const badCalls: Rule = ({ turns }) => {
  const turn = turns.findLast((each) => hasSeveral(each) || isStuck(each));
  if (!turn) return [];
  const bad = turn.steps.filter(isBad);
  const step = bad[TIMES - 1]!;
  const level = turn !== turns.at(-1) ? 'note' : isStuck(turn) ? 'problem' : 'caution';
  const related = indexesOf(bad.filter((each) => each !== step));
  return [{ code: 'bad-calls', level, step: step.index, related, count: bad.length }];
};

/** A few syntax errors that the editor catches are part of editing. */
function hasSeveral({ steps }: SeenTurn): boolean {
  return steps.filter((step) => isBad(step) && !step.signals.breaksSyntax).length >= TIMES;
}

function isStuck({ steps }: SeenTurn): boolean {
  const attempts = steps.filter((step) => step.kind === 'call' || isBad(step));
  const endsSo = attempts.slice(-TIMES).filter(isBad).length === TIMES;
  return endsSo || attempts.filter(isBad).length >= Math.max(MANY, SHARE * attempts.length);
}
