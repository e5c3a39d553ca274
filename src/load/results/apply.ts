import { append, groupBy } from '../../common/collections.ts';
import { isProviderError } from '../../diagnose/probes/test-message.ts';
import type { DraftReport, DraftRun } from '../../model/draft.ts';
import { compareText } from '../../report/order.ts';
import type { RunTest } from '../../model/report.ts';
import { withUniqueIds } from '../unique-names.ts';
import { TestNames } from './by-name.ts';
import { runsByReference } from './by-reference.ts';
import { withUntracedPasses } from './passes.ts';
import type { TestResult } from './test-result.ts';
import type { Origin, TraceFile } from './trace-file.ts';
import { withoutTrials } from './trials.ts';

const SEVERITY = { failed: 2, passed: 1, skipped: 0 };

/** Gives each run its test's verdict, and each failed test that has no run a run of its own. */
export function withTests(
  draft: DraftReport,
  results: readonly TestResult[],
  origins: ReadonlyMap<string, Origin>,
): DraftReport {
  // A stored run may have its test already. Only a failure changes that.
  const stored = groupBy(draft.runs, (run) => run.test?.key);
  const untested = draft.runs.filter((run) => !run.test);
  const tests = withoutRepeats(withoutTrials(results, draft.runs));
  const files = traceFilesOf(untested, origins);

  const named = runsByReference(tests, files, untested);
  const owners = ownersByReference(named);
  for (const [run, test] of ownersByName(tests, files)) {
    if (!owners.has(run) && !named.has(test)) owners.set(run, test);
  }

  const traced = new Set(owners.values());
  const untraced: DraftRun[] = [];
  for (const test of tests.filter((each) => each.status === 'failed' && !traced.has(each))) {
    const earlier = stored.get(keyOf(test)) ?? [];
    if (earlier.some((run) => run.test?.status === 'failed')) continue;
    if (earlier.length === 1) owners.set(earlier[0]!, test);
    else untraced.push(runWithoutTrace(test, named.has(test)));
  }

  // A stored failure with no trace gives way to the trace that has now been found.
  const found = new Set([...traced].filter(({ status }) => status === 'failed').map(keyOf));
  const runs = draft.runs
    .filter(({ test }) => !test || test.trace || !found.has(test.key))
    .map((run) => (owners.has(run) ? withTest(run, owners.get(run)!) : run));
  const passes = tests.filter((test) => test.status === 'passed').map((test) => ({ key: keyOf(test) }));
  return withUntracedPasses(
    { ...draft, runs: withUniqueIds(runs.concat(untraced.sort((a, b) => compareText(a.key, b.key)))) },
    passes.concat(draft.untracedPasses ?? []),
  );
}

function keyOf({ suite, name }: TestResult): string {
  return suite ? `${suite} > ${name}` : name;
}

/** Entries that nothing tells apart, such as pytest's second one for a failed teardown, are one test at its worst. */
function withoutRepeats(results: readonly TestResult[]): TestResult[] {
  const tests = new Map<string, TestResult>();
  for (const test of results) {
    const identity = JSON.stringify([keyOf(test), test.traces, test.traces.length > 0 && test.folder]);
    const earlier = tests.get(identity);
    if (!earlier || SEVERITY[test.status] > SEVERITY[earlier.status]) tests.set(identity, test);
  }
  return [...tests.values()].sort((a, b) => compareText(keyOf(a), keyOf(b)));
}

function traceFilesOf(runs: readonly DraftRun[], origins: ReadonlyMap<string, Origin>): TraceFile[] {
  const bySource = new Map<string, DraftRun[]>();
  for (const run of runs) for (const path of run.sources) append(bySource, path, run);
  return Array.from(bySource, ([path, inFile]) => ({ path, ...origins.get(path), runs: inFile }));
}

/** A run that several tests name goes to the one that names the fewest runs with it, then to one that failed. */
function ownersByReference(named: ReadonlyMap<TestResult, Set<DraftRun>[]>): Map<DraftRun, TestResult> {
  const claims = [...named]
    .flatMap(([test, sets]) => sets.map((runs) => ({ test, runs })))
    .sort((a, b) => a.runs.size - b.runs.size || SEVERITY[b.test.status] - SEVERITY[a.test.status]);
  const owners = new Map<DraftRun, TestResult>();
  const settled = new Set<Set<DraftRun>>();
  for (const { test, runs } of claims) {
    if (settled.has(runs)) continue;
    settled.add(runs);
    for (const run of runs) if (!owners.has(run)) owners.set(run, test);
  }
  return owners;
}

function ownersByName(tests: readonly TestResult[], files: readonly TraceFile[]): Map<DraftRun, TestResult> {
  const names = new TestNames(tests);
  const matches = files.flatMap((file) => {
    const match = names.testIn(file);
    return match ? [{ ...match, runs: file.runs }] : [];
  });
  // Beside "login.jsonl", "login-twice.jsonl" is the trace of something else.
  const wholly = new Set(matches.filter(({ isWhole }) => isWhole).map(({ test }) => test));
  const spelt = new Map<DraftRun, TestResult[]>();
  for (const { test, isWhole, runs } of matches) {
    if (isWhole || !wholly.has(test)) for (const run of runs) append(spelt, run, test);
  }
  const owners = new Map<DraftRun, TestResult>();
  for (const [run, [test, ...others]] of spelt) {
    if (others.every((other) => other === test)) owners.set(run, test!);
  }
  return owners;
}

function runTestOf(test: TestResult): RunTest {
  const { name, suite, status, message } = test;
  return { key: keyOf(test), name, ...(suite && { suite }), status, ...(message && { message }) };
}

function withTest(run: DraftRun, test: TestResult): DraftRun {
  const { outcome, diagnosis } = run;
  const trace = {
    outcome,
    ...(diagnosis && { finding: diagnosis.finding }),
    ...(diagnosis?.message && { message: diagnosis.message }),
  };
  const titled = { ...run, title: test.name, test: { ...runTestOf(test), trace } };
  if (test.status !== 'failed') return titled;
  return {
    ...withProviderError(titled, test),
    // A stored run has no texts to quote, but the new message still loses its literals.
    withheld: run.withheld ?? [],
    outcome: 'failed',
    diagnosis: { ...diagnosis, finding: 'Test failed', message: test.message },
  };
}

function runWithoutTrace(test: TestResult, isTraceShared: boolean): DraftRun {
  const key = keyOf(test);
  const advice = isTraceShared
    ? 'Another test names the same trace, and is shown with it.'
    : test.traces.length > 0
      ? 'Nothing that the test names is clearly one of the traces that were read. Name its trace as an input too.'
      : 'To tie a trace to it, give the test a "trace" property, or name the trace after the test.';
  const run: DraftRun = {
    id: `test:${key}`,
    key,
    title: test.name,
    outcome: 'failed',
    diagnosis: {
      finding: `Test failed, with no trace${isTraceShared ? ' of its own' : ''}`,
      message: test.message,
      advice,
    },
    producer: { name: 'Test runner' },
    withheld: [],
    sources: [],
    evidence: [],
    steps: [],
    transitions: [],
    stops: [],
    decisions: [],
    test: runTestOf(test),
    ...(test.isError && {
      test: undefined,
      diagnosis: {
        finding: 'Ended on an error, and was not graded',
        advice: 'Its results.json has the error.',
      },
    }),
  };
  return withProviderError(run, test);
}

/** A test that ends on a provider's error says nothing of the work. */
function withProviderError(run: DraftRun, { isError, message }: TestResult): DraftRun {
  const { hits = [], observations = [] } = run;
  const isKnown = [...hits, ...observations].some(({ code }) => code === 'provider-error');
  if (isKnown || !(isError || isProviderError(message))) return run;
  return { ...run, hits: [{ code: 'provider-error', level: 'problem' }, ...hits] };
}
