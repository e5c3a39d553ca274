import { describe, expect, test } from 'vitest';
import { fixture, jsonLines } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

const LOOP = ['run', '--managed'];
const START = Date.UTC(2026, 0, 5);

/** Numbers and dates `[invocation, kind, data, envelope]` rows. */
const events = (...rows) =>
  rows.map(([invocation_id, kind, data, envelope], index) => ({
    schema: 'context.debug.event.v1',
    trace_id: 'trace-a',
    sequence: index + 1,
    at: new Date(START + index * 1000).toISOString(),
    kind,
    invocation_id,
    data,
    ...envelope,
  }));
const invoked = (id, argv, parent) => [id, 'cli.invoked', { argv }, { parent_invocation_id: parent }];
const completed = (id, error) => [id, 'cli.completed', { outcome: error ? 'error' : 'success', error }];
const command = (id, argv, error) => [invoked(id, argv), completed(id, error)];
const started = (id, node = 'build') => [id, 'workflow.action-started', { index: 1, node }];
const ended = (id, data) => [id, 'workflow.action-completed', { index: 1, node: 'build', ...data }];
const stopped = (id, state, code) => [
  id,
  'workflow.stopped',
  { state, stop: { reasonCode: `workflow.until.${code}`, message: 'The loop ended.', node: 'build' } },
];
const replay = (list) => ({ schema: 'context.debug.replay.v1', trace_id: 'trace-a', events: list });
const state = (nextSequence) => ({ schema: 'context.debug.state.v1', traceId: 'trace-a', nextSequence });

const read = (...rows) => reportOfFiles({ 'events.jsonl': jsonLines(events(...rows)) });
const problems = (report) => report.sources.flatMap((s) => s.problems.map(({ code, line }) => [code, line]));
const factsOf = (step) => step.evidence.flatMap((evidence) => evidence.facts ?? []);

describe('fixtures', () => {
  test('a failing child is told once, at its action', async () => {
    const report = await reportOf(fixture('context', 'docs-build-fails'));
    const [run] = report.runs;
    expect(report).toMatchObject({ outcome: 'failed', complete: true });
    expect(report.sources.map((s) => [s.path, s.records, s.unknownFields])).toEqual([
      ['events.jsonl', 70, undefined],
      ['state.json', 0, undefined],
    ]);
    expect(run.diagnosis).toMatchObject({
      finding:
        'The workflow failed at build-site when its command exited with code 1 (workflow.until.command-failed)',
      message: 'E_THEME_FETCH: the registry answered 401 Unauthorized for docs-theme 4.2.0',
      stepId: 'e62',
    });
    const action = run.steps.find((step) => step.id === 'e62');
    expect(action).toMatchObject({
      key: 'action:build-site:run build:docs-site',
      firstEvent: 62,
      lastEvent: 68,
    });
    expect(action.evidence.map(({ title }) => title)).toEqual([
      'Errors in stderr',
      'Receipt',
      'Action',
      'End of stderr',
    ]);
    expect(run.steps.filter((step) => step.parentId === 'e62').map((s) => [s.name, s.status])).toEqual([
      ['child-process scope', 'ok'],
      ['run build:docs-site', 'failed'],
    ]);
    expect(run.transitions.map(({ to, alternatives }) => [to.node, alternatives.length])).toEqual([
      ['pick-sources', 0],
      ['extract-api', 1],
      ['review-drafts', 1],
      ['extract-api', 1],
      ['review-drafts', 0],
      ['check-links', 1],
      ['build-site', 1],
    ]);
    expect(run.stops.map(({ event, status, node }) => [event, status, node])).toEqual([
      [12, 'held', 'pick-sources'],
      [69, 'failed', 'build-site'],
    ]);
    expect(JSON.stringify(report)).not.toMatch(/plum-Otter|\/home\/builder/);
  });

  test("a completed workflow is ok, and a successful command's stderr is withheld", async () => {
    const report = await reportOf(fixture('context', 'handbook-completes'));
    expect(report).toMatchObject({ outcome: 'ok', complete: true });
    expect(report.runs[0].transitions.at(-1).to).toMatchObject({ state: 'complete' });
    expect(JSON.stringify(report)).not.toContain('have no description');
  });

  test('a killed loop is stopped, and each open step is a problem at its own line', async () => {
    const report = await reportOf(fixture('context', 'killed-mid-extract'));
    expect(report.outcome).toBe('stopped');
    expect(problems(report)).toEqual([6, 8, 9, 10].map((line) => ['missing-end', line]));
    expect(report.runs[0].diagnosis).toMatchObject({
      finding:
        'The command "run --managed" was cut off during its action at extract-api, with no end recorded',
      stepId: 'e8',
    });
  });
});

describe('outcome', () => {
  const failure = command('a', ['build'], 'no pages');
  const complete = ['b', 'agent-graph.evaluated', { current: { status: 'complete' } }];
  test.each([
    ['a later status call', [...failure, ...command('b', ['status'])], 'failed'],
    ['a later failed debug call', [...command('a', ['build']), ...command('b', ['debug'], 'no')], 'ok'],
    ['a later help call', [...failure, invoked('b', ['build', '-h'])], 'failed'],
    [
      'a status call that saw the end',
      [...failure, invoked('b', ['status']), complete, completed('b')],
      'ok',
    ],
    ['a recovery', [...failure, ...command('b', ['build'])], 'ok'],
    ['a dry run', [invoked('a', LOOP), stopped('a', 'planned', 'dry-run'), completed('a')], 'stopped'],
    [
      'a failed delivery',
      [...command('a', ['build']), ['a', 'runtime.telemetry', { status: 'failed' }]],
      'ok',
    ],
    ['queries alone', command('a', ['--workflow-authority', 'x', 'status']), 'unknown'],
  ])('with %s', async (_name, rows, outcome) => {
    expect(await read(...rows)).toMatchObject({ outcome, complete: true });
  });

  test.each([
    [{ outcome: 'failure', receipt: { exitCode: null, signal: 'SIGKILL' } }, 'was killed by SIGKILL'],
    [
      { outcome: 'failure', receipt: { signal: 'SIGTERM', timedOut: true } },
      'timed out and was killed by SIGTERM',
    ],
    [{ outcome: 'launch-error', error: 'spawn ENOENT' }, 'could not be launched'],
  ])('names how the command ended: %j', async (result, ending) => {
    const rows = [
      invoked('a', LOOP),
      started('a'),
      ended('a', result),
      stopped('a', 'failed', 'x'),
      completed('a'),
    ];
    expect((await read(...rows)).runs[0].diagnosis.finding).toBe(
      `The workflow failed at build when its command ${ending} (workflow.until.x)`,
    );
  });
});

describe('steps', () => {
  test.each([
    [['--workflow-revision', 'r1', '--workflow-managed', 'run', 'x:y', '--format', 'json'], 'run x:y'],
    [['--workflow-authority=all', 'run', '--until', 'done', '--managed'], 'run --managed'],
    [['source', 'add', 'repo', '20260309', '--module', 'orders'], 'source add repo'],
    [['--profile', 'night', 'status'], 'status'],
    [['--version'], '--version'],
  ])('%j is named %s', async (argv, name) => {
    expect((await read(...command('a', argv))).runs[0].steps[0].name).toBe(name);
  });

  test('free text among the arguments is withheld, and keys hold no dates', async () => {
    const [step] = (await read(...command('a', ['run', 'x:20260309', 'two words']))).runs[0].steps;
    expect(step.key).toBe('invocation:run x:*');
    expect(factsOf(step)[0]).toEqual({
      label: 'Arguments',
      value: 'run x:20260309 [withheld]',
      kind: 'command',
    });
  });

  test('a secret argument is masked where an error quotes it', async () => {
    const report = await read(
      ...command('a', ['login', '--doc-token', 'wren4410gate'], 'wren4410gate expired'),
    );
    expect(JSON.stringify(report)).not.toContain('wren4410gate');
  });

  test('interleaved loops keep their own actions, and a child with no end takes its receipt', async () => {
    const report = await read(
      invoked('a', LOOP),
      invoked('b', LOOP),
      started('a'),
      started('b'),
      invoked('c', ['build'], 'a'),
      ended('b', { outcome: 'success', receipt: { exitCode: 0 } }),
      ended('a', { outcome: 'failure', receipt: { signal: 'SIGTERM' } }),
      completed('a'),
      completed('b'),
    );
    expect(report.complete).toBe(true);
    expect(report.runs[0].steps.map((s) => [s.id, s.parentId, s.status, s.lastEvent])).toEqual([
      ['e1', undefined, 'failed', 8],
      ['e3', 'e1', 'failed', 7],
      ['e5', 'e3', 'failed', 7],
      ['e2', undefined, 'ok', 9],
      ['e4', 'e2', 'ok', 6],
    ]);
  });

  test('a failed release fails its scope', async () => {
    const scope = { executor: 'project-write', operation: 'merge' };
    const resources = [{ label: 'lock', state: 'release-failed', error: 'EBUSY' }];
    const report = await read(
      invoked('a', ['merge']),
      ['a', 'workflow.scope-opened', scope],
      ['a', 'workflow.scope-closed', { ...scope, resources, release_errors: 1 }],
      completed('a'),
    );
    const step = report.runs[0].steps[1];
    expect(step).toMatchObject({ kind: 'scope', status: 'failed', message: 'EBUSY', duration: 1000 });
    expect(step.evidence[1].attempts).toEqual([
      { subject: 'lock', status: 'failed', verdict: 'release-failed' },
    ]);
  });

  test('a help call is ok, and says that this is inferred', async () => {
    const [step] = (await read(invoked('a', ['help', 'run']))).runs[0].steps;
    expect(step.status).toBe('ok');
    expect(factsOf(step).find(({ label }) => label === 'End').inferred).toBe(true);
  });
});

describe('loss', () => {
  const closing = (envelope) => ['a', 'cli.completed', { outcome: 'success' }, envelope];
  test.each([
    ['sequence-gap', 2, [invoked('a', ['build']), closing({ sequence: 5 })]],
    ['sequence-repeat', 2, [invoked('a', ['build']), closing({ sequence: 1 })]],
    ['trace-changed', 2, [invoked('a', ['build']), closing({ trace_id: 'trace-b', sequence: 1 })]],
    ['missing-start', 1, [closing()]],
    ['missing-start', 2, [invoked('a', LOOP), ended('a', { outcome: 'success' }), closing()]],
    [
      'tracing-off',
      4,
      [invoked('a', ['debug']), ['a', 'debug.disabled', {}], closing(), [null, 'debug.enabled', {}]],
    ],
    ['invalid-record', 2, [invoked('a', LOOP), ['a', 'workflow.stopped', { state: 7 }], closing()]],
    ['newer-version', 3, [...command('a', ['build']), closing({ schema: 'context.debug.event.v2' })]],
  ])('%s at line %i', async (code, line, rows) => {
    expect(problems(await read(...rows))).toEqual([[code, line]]);
  });

  test('unknown kinds and fields are counted, and are no loss', async () => {
    const report = await read(invoked('a', ['build']), ['a', 'cache.warmed', {}], closing({ host: 'x' }));
    expect(report.sources).toMatchObject([
      { records: 3, problems: [], unknownFields: 1, unknownKinds: [{ name: 'cache.warmed', count: 1 }] },
    ]);
  });
});

describe('files', () => {
  const list = events(...command('a', ['build']), ...command('b', ['debug', 'export']));
  const records = (report) =>
    report.sources.map((source) => [source.path, source.records, source.notes?.length]);

  test('an events file wins over replays, whichever is read first', async () => {
    const report = await reportOfFiles({
      'a.json': replay(list),
      'events.jsonl': jsonLines(list),
      'replay.json': replay(list),
      'status.json': { protocol: 'context.debug.status.v1' },
    });
    expect(report.runs.map(({ id }) => id)).toEqual(['trace-a']);
    expect(records(report)).toEqual([
      ['a.json', 0, 1],
      ['events.jsonl', 4, undefined],
      ['replay.json', 0, 1],
      ['status.json', 0, 1],
    ]);
  });

  test('the longest replay is read, and may end in its own export', async () => {
    const report = await reportOfFiles({
      'a.json': replay(list.slice(0, 2)),
      'b.json': replay(list.slice(0, 3)),
    });
    expect(report.complete).toBe(true);
    expect(records(report)).toEqual([
      ['a.json', 0, 1],
      ['b.json', 3, undefined],
    ]);
  });

  test.each(['state.json', 'elsewhere/state.json'])('%s shows a lost tail', async (path) => {
    const report = await reportOfFiles({ 'events.jsonl': jsonLines(list), [path]: state(9) });
    expect(problems(report)).toEqual([['state-mismatch', 1]]);
    expect(report.runs[0].sources).toEqual(['events.jsonl', path]);
  });
});

test('a failed loop whose stop was lost is not ok', async () => {
  const failure = { outcome: 'failure', receipt: { exitCode: 3 } };
  const report = await read(invoked('a', LOOP), started('a'), ended('a', failure), completed('a'));
  expect(report.runs[0]).toMatchObject({
    outcome: 'failed',
    steps: [{ status: 'failed' }, { status: 'failed' }],
  });
  expect(report.diagnosis.headline).toBe(
    "The workflow failed at build when its command exited with code 3 (the loop's stop was not recorded).",
  );
});
