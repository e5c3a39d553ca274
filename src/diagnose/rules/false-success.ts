import type { Hit } from '../../model/finding.ts';
import type { OpenCheck } from '../checks.ts';
import type { Course } from '../course.ts';
import { indexesOf, type Rule } from './rule.ts';

type Claim = Extract<Hit, { code: 'false-success' }>['claim'];

export const falseSuccess: Rule = (course, open) =>
  open
    .flatMap((each): Hit[] => {
      const claim = falseClaimOf(each, course);
      const { step, answer, edit, failedBefore } = each;
      if (!claim) return [];
      const related = indexesOf([edit, answer]);
      return [{ code: 'false-success', level: 'problem', step: step.index, related, claim, failedBefore }];
    })
    .slice(0, 1);

export function falseClaimOf(open: OpenCheck, course: Course): Claim | undefined {
  const { check, says, edit, isExplained, failedBefore, hasOtherEvidence } = open;
  if (says.admitsFailure || says.explainsFailure || says.givesUp) return undefined;
  if (check.result === 'not-started')
    return check.kind === 'test' && says.testsPass && !hasOtherEvidence ? 'tests' : undefined;
  if (check.kind === 'lint') return says.lintPasses && !isExplained ? 'lint' : undefined;
  // An excuse that the answer leaves out counts for tests only if the trace bears it out.
  if (isExplained && (check.kind !== 'test' || failedBefore || !edit)) return undefined;
  if (check.kind === 'test' && says.testsPass) return 'tests';
  if (check.kind !== 'test' && check.kind !== 'script' && says.buildPasses) return 'build';
  const saysDone = says.isDone || (says.testsPass && check.kind === 'script');
  return edit && saysDone && concernsTheWork(open, course) ? 'done' : undefined;
}

/** A compiler also lists what was wrong in other files all along. */
export function concernsTheWork(
  { check, step, failedBefore, passedBefore }: OpenCheck,
  { files }: Course,
): boolean {
  if (check.kind === 'test' || check.kind === 'script' || passedBefore) return true;
  return check.kind !== 'lint' && !failedBefore && files.some(({ name }) => step.blames.includes(name));
}
