/* Which task and variant each run or test belongs to, and how it counts. */
import { groupBy, sum, unique } from '../../common/collections.ts';
import type { ReportData, Run } from '../../model/report.ts';

export type Result = 'passed' | 'failed' | 'error' | 'ungraded';

export interface Attempt {
  /** Absent for a test that passed and left no trace. */
  run?: Run;
  /** The same on another night. */
  task: string;
  name: string;
  variant: string;
  result: Result;
}

export type Attempted = Pick<ReportData, 'runs' | 'untracedPasses'>;

type Unplaced = Omit<Attempt, 'variant'>;
type Placing = (attempt: Unplaced) => Pick<Attempt, 'task' | 'variant'>;

const ONLY_VARIANT = 'All runs';
const UNNAMED_VARIANT = 'Unnamed';
const AFTER_SUITE = ' > ';

/** Whether a test or a harness decides what passes. Otherwise a pass is only a run that ended OK. */
export function isGraded({ runs, untracedPasses }: Attempted): boolean {
  return untracedPasses !== undefined || runs.some(({ test, trial }) => test ?? trial);
}

export function attemptsOf(report: Attempted): Attempt[] {
  const graded = isGraded(report);
  const all: Unplaced[] = [
    ...report.runs.map((run) => ({
      run,
      task: run.test?.key ?? run.key,
      name: run.test?.name ?? run.title,
      result: resultOf(run, graded),
    })),
    ...(report.untracedPasses ?? []).map(({ key }) => ({
      task: key,
      name: splitKey(key).name,
      result: 'passed' as const,
    })),
  ];
  const trials = all.filter(({ run }) => run?.trial);
  const others = all.filter(({ run }) => !run?.trial);
  return [...placed(trials, asHarnessTells(trials)), ...placed(others, inferredPlacing(others))];
}

/** The step that says which model a run is of. */
export function firstResponseOf({ steps }: Run): Run['steps'][number] | undefined {
  return steps.find(({ model }) => model !== undefined);
}

function resultOf({ test, trial, outcome, ending }: Run, graded: boolean): Result {
  if (test?.status === 'passed') return 'passed';
  if (outcome === 'failed') return ending?.how === 'error' || (trial && !test) ? 'error' : 'failed';
  if (graded || outcome === 'unknown') return 'ungraded';
  return outcome === 'ok' ? 'passed' : 'failed';
}

function placed(attempts: readonly Unplaced[], placing: Placing): Attempt[] {
  return attempts.map((attempt) => ({ ...attempt, ...placing(attempt) }));
}

/** A job's name is another every night, so it counts only where several jobs tried the same tasks. */
function asHarnessTells(trials: readonly Unplaced[]): Placing {
  const byJob: Placing = ({ task, run }) => ({ task, variant: run!.trial!.job ?? '' });
  const groups = groupBy(trials, ({ run }) => run!.trial!.variant);
  const withJobs = new Set([...groups].filter(([, alike]) => formsGrid(alike, byJob)).map(([name]) => name));
  return ({ task, run }) => {
    const { variant, job } = run!.trial!;
    const name = [variant, withJobs.has(variant) && job].filter(Boolean).join(' · ');
    return { task, variant: name || (groups.size > 1 ? UNNAMED_VARIANT : ONLY_VARIANT) };
  };
}

/** By the first of agent, model, JUnit suite and folder under which the same tasks come again. */
function inferredPlacing(attempts: readonly Unplaced[]): Placing {
  const by =
    (nameOf: (run: Run) => string | undefined): Placing =>
    ({ task, run }) => ({ task, variant: (run && nameOf(run)) ?? UNNAMED_VARIANT });
  const bySuite: Placing = ({ task }) => {
    const { suite = UNNAMED_VARIANT, name } = splitKey(task);
    return { task: name, variant: suite };
  };
  const placings = [
    by(({ producer, sources }) => (sources.length > 0 ? producer.name : undefined)),
    by((run) => firstResponseOf(run)?.model),
    bySuite,
    by(({ sources: [path] }) => /^[^/]+(?=\/)/.exec(path ?? '')?.[0]),
  ];
  return (
    placings.find((placing) => formsGrid(attempts, placing)) ??
    (({ task }) => ({ task, variant: ONLY_VARIANT }))
  );
}

/** Whether most attempts are at a task that another variant tried too. */
function formsGrid(attempts: readonly Unplaced[], placing: Placing): boolean {
  const named = attempts.map(placing).filter(({ variant }) => variant !== UNNAMED_VARIANT);
  const shared = [...groupBy(named, ({ task }) => task).values()].filter(
    (places) => unique(places.map(({ variant }) => variant)).length > 1,
  );
  return 2 * sum(shared.map(({ length }) => length)) > attempts.length;
}

function splitKey(key: string): { suite?: string; name: string } {
  const end = key.indexOf(AFTER_SUITE);
  return end < 0 ? { name: key } : { suite: key.slice(0, end), name: key.slice(end + AFTER_SUITE.length) };
}
