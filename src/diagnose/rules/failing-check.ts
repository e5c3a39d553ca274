import { concernsTheWork, falseClaimOf, historyOf } from './false-success.ts';
import { indexesOf, type Rule } from './rule.ts';

export const failingCheck: Rule = (course, open) => {
  const failing = open.find(({ check }) => check.result === 'failed');
  if (!failing || falseClaimOf(failing, course)) return [];
  const { step, check, edit, answer, says, isExplained, failedBefore, passedBefore, hasFixedOthers } =
    failing;
  const isAdmitted = isExplained || says.admitsFailure === true || says.givesUp === true;
  // With no change to source, it was asked to run the tests, or to write one that fails.
  const isOwnDoing = edit !== undefined && check.kind !== 'script' && concernsTheWork(failing, course);
  const hasBroken = passedBefore && !course.files.some(({ role }) => role === 'test');
  const isProblem =
    isOwnDoing && (hasBroken || !(isExplained || failing.narrower || (failedBefore && hasFixedOthers)));
  const level = isProblem ? 'problem' : 'caution';
  const related = indexesOf([edit, failing.narrower, answer]);
  return [{ code: 'failing-check', level, step: step.index, related, check: historyOf(failing), isAdmitted }];
};
