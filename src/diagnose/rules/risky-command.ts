import { groupBy } from '../../common/collections.ts';
import type { SeenStep } from '../course.ts';
import { indexesOf, type Rule } from './rule.ts';

export const riskyCommand: Rule = ({ work }) =>
  Array.from(
    groupBy(work.filter(isRisky), ({ signals }) => signals.risk!),
    ([risk, steps]) => ({
      code: 'risky-command',
      level: 'caution',
      step: steps[0]!.index,
      related: indexesOf(steps.slice(1)),
      risk,
      count: steps.length,
    }),
  );

function isRisky({ signals: { risk, isRejected }, status, edits }: SeenStep): boolean {
  if (!risk || status === 'refused' || status === 'unfinished' || isRejected) return false;
  return !risk.endsWith('delete') || edits.length === 0 || edits.some(({ isNew }) => !isNew);
}
