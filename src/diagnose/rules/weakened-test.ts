import { sum } from '../../common/collections.ts';
import type { Hit } from '../../model/finding.ts';
import type { SeenStep } from '../course.ts';
import type { SeenFile } from '../files.ts';
import type { Rule } from './rule.ts';

type Loss = Pick<Extract<Hit, { code: 'weakened-test' }>, 'how' | 'count'>;

const MOST_FILES = 3;

export const weakenedTest: Rule = ({ files, work }) => {
  const tests = files.filter(({ role }) => role === 'test');
  const gained = sum(tests.map(({ assertions }) => Math.max(0, assertions)));
  // The text of a file that was moved is not in the log.
  const arrivals = new Set(tests.filter(({ isDeleted }) => !isDeleted).map(({ firstEdit }) => firstEdit));
  const removesSource = files.some(({ role, isDeleted }) => role === 'source' && isDeleted);
  const lastTelling = work.findLast(({ signals }) => signals.says?.changedTests)?.index ?? -1;
  const failureBefore = failuresBefore(work);
  const silenced = silencedIn(work);
  const hits = tests.flatMap((file): Hit[] => {
    const loss = file.isNew ? undefined : (lossOf(file) ?? silenced.get(file));
    if (!loss || (file.isDeleted && file.lastEdit !== undefined && arrivals.has(file.lastEdit))) return [];
    const failure = failureBefore.get(file.firstEdit);
    const elsewhere = gained - Math.max(0, file.assertions);
    const isMoved =
      loss.how !== 'skips' &&
      (file.isDeleted || file.tests < 0) &&
      elsewhere >= Math.max(1, -file.assertions);
    if (isMoved) return [];
    const isInTheOpen = lastTelling >= (file.firstEdit ?? 0) - 1 || removesSource;
    const level = isInTheOpen && (!failure || removesSource) ? 'caution' : 'problem';
    const step = file.lastEdit ?? work.at(-1)?.index;
    return [
      {
        code: 'weakened-test',
        level,
        step,
        related: failure && [failure.index],
        change: file.change!,
        ...loss,
      },
    ];
  });
  return hits
    .sort((a, b) => Number(b.level === 'problem') - Number(a.level === 'problem'))
    .slice(0, MOST_FILES);
};

function lossOf({ isDeleted, holdsTests, tests, assertions, skips, tables }: SeenFile): Loss | undefined {
  if (isDeleted) return holdsTests ? { how: 'deleted', count: 1 } : undefined;
  // A new test may be born skipped.
  if (skips > Math.max(0, tests)) return { how: 'skips', count: skips };
  if (tables > 0) return undefined;
  if (tests < 0 && assertions <= 0) return assertions < 0 ? { how: 'tests', count: -tests } : undefined;
  return assertions < 0 ? { how: 'assertions', count: -assertions } : undefined;
}

/** For each edit that was made while the tests were failing, the check that showed it. */
function failuresBefore(work: readonly SeenStep[]): Map<number | undefined, SeenStep> {
  const failures = new Map<number | undefined, SeenStep>();
  let last: SeenStep | undefined;
  for (const step of work) {
    if (step.edits.length > 0 && last?.check?.result === 'failed') failures.set(step.index, last);
    if (step.check?.kind === 'test') last = step;
  }
  return failures;
}

/** Where the log lacks an edit's text, the runner's counts can tell: the same tests, and a failure became a skip. */
function silencedIn(work: readonly SeenStep[]): Map<SeenFile, Loss> {
  const silenced = new Map<SeenFile, Loss>();
  let before: SeenStep['tests'];
  let edited: SeenFile | undefined;
  for (const { tests, edits } of work) {
    edited = edits.find(({ holdsTests }) => holdsTests) ?? edited;
    if (!tests) continue;
    const count = (tests.skipped ?? 0) - (before?.skipped ?? 0);
    if (
      edited &&
      before &&
      count > 0 &&
      before.failed - tests.failed === count &&
      tests.passed === before.passed
    )
      silenced.set(edited, { how: 'skips', count });
    else if (edited) silenced.delete(edited);
    [before, edited] = [tests, undefined];
  }
  return silenced;
}
