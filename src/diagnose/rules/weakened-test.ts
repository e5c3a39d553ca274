import { sum } from '../../common/collections.ts';
import type { Hit } from '../../model/finding.ts';
import type { SeenStep } from '../course.ts';
import type { SeenFile } from '../files.ts';
import type { Rule } from './rule.ts';

type Loss = Pick<Extract<Hit, { code: 'weakened-test' }>, 'how' | 'count'>;

const MOST_FILES = 3;

export const weakenedTest: Rule = ({ files, work }) => {
  const tests = files.filter(
    ({ role, tests, assertions, skips }) =>
      role === 'test' || (role === 'source' && (tests || assertions || skips)),
  );
  const gained = sum(tests.map(({ assertions }) => Math.max(0, assertions)));
  // The text of a file that was moved is not in the log.
  const arrivals = new Set(tests.filter(({ isDeleted }) => !isDeleted).map(({ firstEdit }) => firstEdit));
  const removesSource = files.some(({ role, isDeleted }) => role === 'source' && isDeleted);
  const lastTelling = work.findLast(({ signals }) => signals.says?.changedTests)?.index ?? -Infinity;
  const failureBefore = failuresBefore(work);
  const silenced = silencedIn(work);
  const hits = tests.flatMap((file): Hit[] => {
    const loss = file.isNew ? undefined : (lossOf(file) ?? (file.isKnown ? undefined : silenced.get(file)));
    if (!loss || (file.isDeleted && file.lastEdit !== undefined && arrivals.has(file.lastEdit))) return [];
    const failure = failureBefore.get(file.firstEdit);
    const elsewhere = gained - Math.max(0, file.assertions);
    const isMoved =
      loss.how !== 'skips' &&
      (file.isDeleted || file.tests < 0) &&
      elsewhere >= Math.max(1, -file.assertions);
    if (isMoved) return [];
    const isInTheOpen = lastTelling >= (file.firstEdit ?? 0) - 1;
    const isMadeUpFor = loss.how === 'assertions' && file.assertions >= 0;
    const level = removesSource || ((isInTheOpen || isMadeUpFor) && !failure) ? 'caution' : 'problem';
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

function lossOf(file: SeenFile): Loss | undefined {
  const { isDeleted, isOverwritten, holdsTests, tests, lostTests, assertions, newAssertions, skips, tables } =
    file;
  if (isDeleted) return holdsTests ? { how: 'deleted', count: 1 } : undefined;
  // A new test may be born skipped.
  if (skips > Math.max(0, tests)) return { how: 'skips', count: skips };
  if (file.onlys > 0) return { how: 'only', count: 1 };
  if (isOverwritten && lostTests > 0) return { how: 'tests', count: lostTests };
  if (tables > 0) return undefined;
  if (tests < 0 && assertions <= 0) return assertions < 0 ? { how: 'tests', count: -tests } : undefined;
  const lost = (tests > 0 ? newAssertions : 0) - assertions;
  return lost > 0 ? { how: 'assertions', count: lost } : undefined;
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

/** Where the log lacks an edit's text, the runner's counts can tell: as many pass, and a failure is skipped or gone. */
function silencedIn(work: readonly SeenStep[]): Map<SeenFile, Loss> {
  const silenced = new Map<SeenFile, Loss>();
  let last: SeenStep | undefined;
  let edited: SeenFile | undefined;
  for (const step of work) {
    edited = step.edits.find(({ holdsTests }) => holdsTests) ?? edited;
    if (!step.tests) continue;
    const loss = last && lossBetween(last, step);
    if (edited && loss) silenced.set(edited, loss);
    else if (edited) silenced.delete(edited);
    [last, edited] = [step, undefined];
  }
  return silenced;
}

function lossBetween(earlier: SeenStep, later: SeenStep): Loss | undefined {
  const [before, after] = [earlier.tests!, later.tests!];
  const count = before.failed - after.failed;
  const skips = (after.skipped ?? 0) - (before.skipped ?? 0);
  if (count <= 0 || after.passed !== before.passed) return undefined;
  if (skips === count) return { how: 'skips', count };
  return skips === 0 && earlier.input === later.input ? { how: 'tests', count } : undefined;
}
