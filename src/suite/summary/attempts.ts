/* Which task and variant each run or test belongs to, and how it counts. */
import { groupBy, sum, unique } from '../../common/collections.ts';
import { formatTime } from '../../common/units.ts';
import type { ReportData, Run } from '../../model/report.ts';
import { findingsOf, isProblem } from '../../report/shown-outcome.ts';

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

type Unplaced = Omit<Attempt, 'variant'> & { suite?: string };
type Placing = (attempt: Unplaced) => { task: string; variant: string | undefined };

const UNNAMED_VARIANT = 'Unnamed';
const UNNAMED_KEY = 'session';
const REPEAT = /^(?:attempt|epoch|repeat|run|seed|trial|try)?[-_ ]?\d+$/i;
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
      ...taskOf(run),
      result: resultOf(run, graded),
    })),
    ...(report.untracedPasses ?? []).map(({ key }) => ({
      task: key,
      ...splitKey(key),
      result: 'passed' as const,
    })),
  ];
  const trials = all.filter(({ run }) => run?.trial);
  const others = all.filter(({ run }) => !run?.trial);
  return [...placed(trials, asHarnessTells(trials)), ...placed(others, inferredPlacing(others))];
}

/** An error of the provider is no problem of the work. */
export function showsProblem({ run }: Attempt): boolean {
  return run !== undefined && findingsOf(run, 'problem').length > 0;
}

/** The step that says which model a run is of. */
export function firstResponseOf({ steps }: Run): Run['steps'][number] | undefined {
  return steps.find(({ model }) => model !== undefined);
}

function taskOf({ id, key, title, start, test, trial, sources }: Run): Omit<Unplaced, 'result'> {
  if (trial) return { task: test?.key ?? key, name: trial.task };
  // A run that no trace is behind stands for a test.
  if (test || sources.length === 0) return { task: test?.key ?? key, ...splitKey(test?.key ?? key) };
  // Sessions that nothing names but their agent are not tries at one task.
  if (key === UNNAMED_KEY)
    return { task: id, name: `${title}, ${start === undefined ? id : formatTime(start)}` };
  return { task: key, name: title };
}

function resultOf({ test, trial, outcome, ending, observations = [] }: Run, graded: boolean): Result {
  if (test?.status === 'passed') return 'passed';
  const isProviders = observations.some((each) => each.code === 'provider-error' && isProblem(each));
  if (outcome === 'failed')
    return isProviders || ending?.how === 'error' || (trial && !test) ? 'error' : 'failed';
  if (graded || outcome === 'unknown') return 'ungraded';
  return outcome === 'ok' ? 'passed' : 'failed';
}

function placed(attempts: readonly Unplaced[], placing: Placing): Attempt[] {
  return attempts.map((attempt) => {
    const { task, variant = UNNAMED_VARIANT } = placing(attempt);
    return { ...attempt, task, variant };
  });
}

/** A job's name is another every night, so it counts only where nothing else tells variants apart. */
function asHarnessTells(trials: readonly Unplaced[]): Placing {
  const byJob: Placing = ({ task, run }) => ({ task, variant: run!.trial!.job });
  const groups = groupBy(trials, ({ run }) => run!.trial!.variant);
  const withJobs = new Set([...groups].filter(([, alike]) => formsGrid(alike, byJob)).map(([name]) => name));
  return ({ task, run }) => {
    const { variant, job } = run!.trial!;
    const parts = [variant, (variant === undefined || withJobs.has(variant)) && job];
    return { task, variant: parts.filter(Boolean).join(' · ') || run!.producer.name };
  };
}

/** By the agent and its model, the JUnit suite or the folder: whichever best tells apart the tries at one task. */
function inferredPlacing(attempts: readonly Unplaced[]): Placing {
  const by =
    (nameOf: (run: Run) => string | undefined): Placing =>
    ({ task, run }) => ({ task, variant: run?.sources.length ? nameOf(run) : undefined });
  const byAgent = by(({ producer }) => producer.name);
  const hasAgents = unique(attempts.flatMap((each) => byAgent(each).variant ?? [])).length > 1;
  const byModel = by((run) => {
    const model = firstResponseOf(run)?.model;
    return model && (hasAgents ? `${run.producer.name} ${model}` : model);
  });
  const bySuite: Placing = ({ task, suite, name }) => ({ task: suite ? name : task, variant: suite });
  const byInnerSuite: Placing = ({ task, suite }) => {
    const inner = splitKey(task, task.lastIndexOf(AFTER_SUITE));
    return suite ? { task: inner.name, variant: inner.suite } : { task, variant: undefined };
  };
  const byFolder = by(folderFinder(attempts));

  const namesAll = (placing: Placing): boolean => attempts.every((each) => placing(each).variant);
  const cellsOf = (placing: Placing): number =>
    unique(attempts.map(placing).map(({ task, variant }) => `${task}\n${variant}`)).length;
  const [best] = [byModel, byAgent, bySuite, byInnerSuite, byFolder]
    .filter((placing) => formsGrid(attempts, placing))
    .map((placing) => ({ placing, isWhole: Number(namesAll(placing)), cells: cellsOf(placing) }))
    .sort((a, b) => b.isWhole - a.isWhole || b.cells - a.cells);
  if (best) return best.placing;
  const byMaker = namesAll(byModel) ? byModel : byAgent;
  return (attempt) => ({ task: attempt.task, variant: attempt.suite ?? byMaker(attempt).variant });
}

/** The first folder of a run's path that is not on every path, nor a repeat's. */
function folderFinder(attempts: readonly Unplaced[]): (run: Run) => string | undefined {
  const foldersOf = ({ sources: [path = ''] }: Run): string[] => path.split('/').slice(0, -1);
  const [first = [], ...others] = attempts.flatMap(({ run }) =>
    run?.sources.length ? [foldersOf(run)] : [],
  );
  const common = new Set(first.filter((folder) => others.every((each) => each.includes(folder))));
  return (run) => foldersOf(run).find((folder) => !common.has(folder) && !REPEAT.test(folder));
}

/** Whether most attempts are at a task that another variant tried too. */
function formsGrid(attempts: readonly Unplaced[], placing: Placing): boolean {
  const named = attempts.map(placing).filter(({ variant }) => variant !== undefined);
  const shared = [...groupBy(named, ({ task }) => task).values()].filter(
    (places) => unique(places.map(({ variant }) => variant)).length > 1,
  );
  return 2 * sum(shared.map(({ length }) => length)) > attempts.length;
}

function splitKey(key: string, end = key.indexOf(AFTER_SUITE)): { suite?: string; name: string } {
  return end < 0 ? { name: key } : { suite: key.slice(0, end), name: key.slice(end + AFTER_SUITE.length) };
}
