import { unique } from '../../common/collections.ts';
import type { SeenStep, SeenTurn } from '../course.ts';
import type { SeenFile } from '../files.ts';
import { indexesOf, type Rule } from './rule.ts';

export const untestedEdit: Rule = ({ turns, work }) => {
  // A call that is still open may be the check.
  const isOver = ({ end, steps }: SeenTurn): boolean =>
    end !== 'open' || !steps.some(({ kind, status }) => kind === 'call' && status === 'unfinished');
  const lastJudged = turns.findLast(isOver)?.steps.at(-1)?.index ?? -1;
  const lastTry = work.findLast(tries);
  const isAfter = ({ index, signals }: SeenStep): boolean =>
    index > (lastTry?.index ?? -1) || (index === lastTry?.index && signals.editsAfterCheck === true);
  const lastCheck = work.findLast(({ check }) => check);
  const needsCheck = ({ role, isNew, holdsData }: SeenFile): boolean =>
    (role === 'source' && !(isNew && holdsData)) ||
    (role === 'test' && lastCheck?.check?.result === 'failed');
  const edits = work.filter(
    (step) => step.index <= lastJudged && isAfter(step) && step.edits.some(needsCheck),
  );
  const changes = unique(
    edits
      .flatMap((step) => step.edits)
      .flatMap((file) => (needsCheck(file) && !file.isDeleted ? (file.change ?? []) : [])),
  );
  if (changes.length === 0) return [];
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
