import type { CheckHistory, Hit } from '../../model/finding.ts';
import type { OpenCheck } from '../checks.ts';
import type { Course } from '../course.ts';
import { indexesOf, type Rule } from './rule.ts';

type Claim = Extract<Hit, { code: 'false-success' }>['claim'];

export const falseSuccess: Rule = (course, open) =>
  open
    .flatMap((each): Hit[] => {
      const claim = falseClaimOf(each, course);
      const { step, answer, edit, narrower } = each;
      if (!claim) return [];
      const related = indexesOf([edit, narrower, answer]);
      return [
        { code: 'false-success', level: 'problem', step: step.index, related, claim, check: historyOf(each) },
      ];
    })
    .slice(0, 1);

export function falseClaimOf(open: OpenCheck, course: Course): Claim | undefined {
  const { check, says, edit, isExplained, failedBefore, hasOtherEvidence } = open;
  if (says.admitsFailure || says.explainsFailure || says.givesUp) return undefined;
  if (open.narrower) return says.allTestsPass && !isExplained ? 'tests' : undefined;
  if (check.result !== 'failed')
    return check.kind === 'test' && says.testsPass && !hasOtherEvidence ? 'tests' : undefined;
  if (check.kind === 'lint') return says.lintPasses && !isExplained ? 'lint' : undefined;
  // An excuse that the answer leaves out counts for tests only if the trace bears it out.
  if (isExplained && (check.kind !== 'test' || failedBefore || !edit)) return undefined;
  if (check.kind === 'test' && says.testsPass) return 'tests';
  if (check.kind !== 'test' && check.kind !== 'script' && says.buildPasses) return 'build';
  const saysDone = says.isDone || (says.testsPass && check.kind === 'script');
  return edit && saysDone && concernsTheWork(open, course) ? 'done' : undefined;
}

export function historyOf({ failedBefore, passedBefore, narrower }: OpenCheck): CheckHistory {
  return { before: failedBefore ? 'failed' : passedBefore ? 'passed' : undefined, isNarrowed: !!narrower };
}

/** A compiler also lists what was wrong in other files all along. */
export function concernsTheWork(
  { check, step, failedBefore, passedBefore }: OpenCheck,
  { files }: Course,
): boolean {
  if (check.kind === 'test' || check.kind === 'script' || passedBefore) return true;
  return check.kind !== 'lint' && !failedBefore && files.some(({ name }) => step.blames.includes(name));
}
