/* What the failures have in common, and whether the passes have it too. */
import { capitalised } from '../../common/units.ts';
import { append, unique } from '../../common/collections.ts';
import type { Ending, Run } from '../../model/report.ts';
import { groupByCause } from '../../report/causes.ts';
import { nameOfFinding } from '../../report/finding-names.ts';
import { compareText } from '../../report/order.ts';
import type { Attempt } from './attempts.ts';
import type { Grid } from './grid.ts';

export interface Pattern {
  name: string;
  /** Whatever their results. */
  attempts: Set<Attempt>;
  failures: number;
  /** Absent for an error or a failed check, which only a failure can have. */
  passes?: number;
  /** It is more common among the failures than among the passes. */
  explains: boolean;
}

export interface Patterns {
  /** Those that cover the most failures first. */
  ranked: Pattern[];
  unexplained: Set<Attempt>;
  /** The passes with a trace, since only those can show a pattern. */
  tracedPasses: number;
}

const LIMITS: Record<NonNullable<Ending['limit']>, string> = {
  turns: 'Turn limit',
  tokens: 'Token limit',
  context: 'Context limit',
  cost: 'Cost limit',
  time: 'Time limit',
};
const ENDINGS: Partial<Record<Ending['how'], string>> = {
  crash: 'A crash',
  interrupted: 'An interruption',
  refusal: 'A refusal',
  filtered: 'A filtered response',
  'cut-off': 'A trace cut off',
};

/** The most serious first. */
export function findingNamesOf({ observations = [], ending }: Run): string[] {
  const limit = ending?.limit && LIMITS[ending.limit];
  const found = observations
    .filter(({ level = 'note' }) => level !== 'note')
    .map(({ code }) => (code === 'limit' && limit) || capitalised(nameOfFinding(code)));
  return unique([...found, limit ?? (ending && ENDINGS[ending.how]) ?? []].flat());
}

export function patternsOf({ attempts, failed }: Grid): Patterns {
  const failures = attempts.filter(({ result }) => result === 'failed');
  const tracedPasses = attempts.filter(({ result, run }) => result === 'passed' && run).length;
  const found = new Map<string, Attempt[]>();
  for (const attempt of attempts)
    for (const name of attempt.run ? findingNamesOf(attempt.run) : []) append(found, name, attempt);

  const findings = Array.from(found, ([name, showing]): Pattern => {
    const failures = showing.filter(({ result }) => result === 'failed').length;
    const passes = showing.filter(({ result }) => result === 'passed').length;
    const explains = failures > 0 && (passes === 0 || failures * tracedPasses > passes * failed);
    return { name, attempts: new Set(showing), failures, passes, explains };
  });
  const causes = [...sharedErrors(failures), ...sharedChecks(failures)].map(([name, showing]): Pattern => ({
    name,
    attempts: new Set(showing),
    failures: showing.length,
    explains: true,
  }));
  const ranked = [...findings, ...causes].sort(
    (a, b) => b.failures - a.failures || compareText(a.name, b.name),
  );
  const explained = new Set(ranked.flatMap((pattern) => (pattern.explains ? [...pattern.attempts] : [])));
  return { ranked, unexplained: new Set(failures.filter((each) => !explained.has(each))), tracedPasses };
}

/** A harness's grade is no cause, and an ending that has a name is among the findings. */
function sharedErrors(failures: readonly Attempt[]): [string, Attempt[]][] {
  const diagnosed = failures.flatMap((attempt) => {
    const run = { ...attempt.run!, observations: undefined };
    const isTold = run.test
      ? !run.trial && run.test.message
      : run.diagnosis && findingNamesOf(run).length === 0;
    return isTold ? { ...run, attempt } : [];
  });
  return groupByCause(diagnosed)
    .filter(({ runs }) => runs.length > 1)
    .map(({ cause, runs }) => [cause, runs.map(({ attempt }) => attempt)]);
}

/** A check that fails in one task only is that task's own. */
function sharedChecks(failures: readonly Attempt[]): [string, Attempt[]][] {
  const byCheck = new Map<string, Attempt[]>();
  for (const attempt of failures)
    for (const name of unique(attempt.run!.test?.checks?.names ?? []))
      append(byCheck, `Failed check: ${name}`, attempt);
  return [...byCheck].filter(([, failing]) => failing.some(({ task }) => task !== failing[0]!.task));
}
