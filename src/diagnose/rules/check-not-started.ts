import { falseClaimOf } from './false-success.ts';
import { indexesOf, type Rule } from './rule.ts';

export const checkNotStarted: Rule = (course, open) => {
  const unstarted = open.find(
    (each) =>
      each.check.result === 'not-started' &&
      (each.check.kind === 'test' || !each.hasOtherEvidence) &&
      !falseClaimOf(each, course),
  );
  if (!unstarted) return [];
  const { step, edit } = unstarted;
  return [{ code: 'check-not-started', level: 'caution', step: step.index, related: indexesOf([edit]) }];
};
