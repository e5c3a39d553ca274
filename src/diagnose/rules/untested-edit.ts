import { unique } from '../../common/collections.ts';
import { editsSource } from '../checks.ts';
import type { SeenStep } from '../course.ts';
import { indexesOf, type Rule } from './rule.ts';

export const untestedEdit: Rule = ({ turns, work }) => {
  const lastJudged = turns.findLast(({ end }) => end !== 'open')?.steps.at(-1)?.index ?? -1;
  const lastTry = work.findLast(tries);
  const isAfter = ({ index, signals }: SeenStep): boolean =>
    index > (lastTry?.index ?? -1) || (index === lastTry?.index && signals.editsAfterCheck === true);
  const edits = work.filter((step) => step.index <= lastJudged && isAfter(step) && editsSource(step));
  const changes = unique(
    edits
      .flatMap((step) => step.edits)
      .flatMap(({ role, change, isDeleted }) => (role === 'source' && !isDeleted ? (change ?? []) : [])),
  );
  if (changes.length === 0) return [];
  const lastCheck = work.findLast(({ check }) => check);
  const related = indexesOf([lastCheck, ...edits.slice(0, -1)]);
  return [
    {
      code: 'untested-edit',
      level: 'caution',
      step: edits.at(-1)!.index,
      related,
      changes,
      lastCheck: lastCheck?.index,
    },
  ];
};

/** Running the program by hand tries it too. */
function tries({ check, signals, status, isBaseline }: SeenStep): boolean {
  return (
    !isBaseline &&
    (check !== undefined || (signals.runsCode === true && !signals.mayEdit && status !== 'refused'))
  );
}
