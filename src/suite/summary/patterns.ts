/* What the failures have in common, and whether the passes have it too. */
import { capitalised } from '../../common/units.ts';
import { append, unique } from '../../common/collections.ts';
import type { Ending, Run } from '../../model/report.ts';
import type { Checks } from '../../model/trial.ts';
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
  /** The causes of the errors, which are counted apart from the failures. */
  errors: Pick<Pattern, 'name' | 'attempts'>[];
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
  crash: 'Crash',
  interrupted: 'Interruption',
  refusal: 'Refusal',
  filtered: 'Filtered response',
  'cut-off': 'Trace cut off',
};

/** The most serious first. */
export function findingNamesOf({ observations = [], ending }: Run): string[] {
  const limit = ending?.limit && LIMITS[ending.limit];
  const found = observations
    .filter(({ level = 'note' }) => level !== 'note')
    .map(({ code }) => (code === 'limit' && limit) || capitalised(nameOfFinding(code).replace(/^an? /, '')));
  return unique([...found, nameOfEnding(ending) ?? []].flat());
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
  const ranked = [...findings.filter((each) => each.failures + each.passes! > 0), ...causes].sort(
    (a, b) => b.failures - a.failures || compareText(a.name, b.name),
  );
  const explained = new Set(ranked.flatMap((pattern) => (pattern.explains ? [...pattern.attempts] : [])));
  const errors = byCause(attempts.filter(({ result }) => result === 'error')).map(([name, showing]) => ({
    name,
    attempts: new Set(showing),
  }));
  return {
    ranked,
    errors,
    unexplained: new Set(failures.filter((each) => !explained.has(each))),
    tracedPasses,
  };
}

/** A harness's grade is no cause, and an ending that has a name is among the findings. */
function sharedErrors(failures: readonly Attempt[]): [string, Attempt[]][] {
  const isTold = ({ test, trial, diagnosis, ending }: Run): unknown =>
    test ? !trial && test.message : diagnosis && !nameOfEnding(ending);
  return byCause(failures.filter(({ run }) => isTold(run!))).filter(([, showing]) => showing.length > 1);
}

function byCause(attempts: readonly Attempt[]): [string, Attempt[]][] {
  const runs = attempts.map((attempt) => ({ ...attempt.run!, observations: undefined, attempt }));
  return groupByCause(runs).map(({ cause, runs }) => [cause, runs.map(({ attempt }) => attempt)]);
}

function nameOfEnding(ending: Ending | undefined): string | undefined {
  return ending && (ending.limit ? LIMITS[ending.limit] : ENDINGS[ending.how]);
}

/** A check that fails in one task only is that task's own, as are the tests that a task is to fix. */
function sharedChecks(failures: readonly Attempt[]): [string, Attempt[]][] {
  const namesOf = ({ names, failed, targets }: Checks): string[] => {
    if (!targets) return unique(names).map((name) => `Failed check: ${name}`);
    return failed > targets.total - targets.fixed ? ['Broke tests that passed before'] : [];
  };
  const byCheck = new Map<string, Attempt[]>();
  for (const attempt of failures) {
    const checks = attempt.run!.test?.checks;
    for (const name of checks ? namesOf(checks) : []) append(byCheck, name, attempt);
  }
  return [...byCheck].filter(([, failing]) => failing.some(({ task }) => task !== failing[0]!.task));
}
