import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { governedRecords } from '../../scripts/bench/generate/governed.ts';
import { governed } from '../../src/formats/governed/index.ts';
import { SourceLog } from '../../src/input/source-log.ts';
import { Intake } from '../../src/redact/intake.ts';
import { fixture } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

const ERROR = { message: 'the disk is full', code: 'EIO' };

const event = (name, id, payload, envelope) => ({
  name,
  envelope: { id, timestampMs: 1, ...envelope },
  payload,
});
const call = (spanId, start, fields) =>
  event('capability.audited', `event-${spanId}`, {
    runId: 'run-1',
    spanId,
    capability: `do.${spanId}`,
    policyDecision: { allowed: true },
    duration: 10,
    timestamp: start + 10,
    ...fields,
  });
const files = (events) => Object.fromEntries(events.map((each, index) => [`${index}.json`, each]));
const read = (...events) => reportOfFiles(files(events));
const story = (name) => reportOf(fixture('governed', name));
const notes = (report) => report.sources.flatMap((source) => source.notes ?? []);
const problems = (report) => report.sources.flatMap((s) => s.problems.map(({ code }) => [s.path, code]));
const outline = ({ steps }) =>
  steps.map((s) => [s.name, s.status, steps.find(({ id }) => id === s.parentId)?.name]);
const diagnosed = (run) => run.steps.find(({ id }) => id === run.diagnosis.stepId);

describe('fixtures', () => {
  test('an agent run stops at a gate although no call fails', async () => {
    const report = await story('agent-gate-fails');
    const [run] = report.runs;
    expect(report.complete).toBe(true);
    expect(report.sources.filter((source) => source.unknownFields ?? source.unknownKinds)).toEqual([]);
    expect(run).toMatchObject({
      title: 'Agent run (capability.recommend)',
      actor: 'ai:agent (ai)',
      outcome: 'stopped',
      producer: { name: 'IVYX', version: '1.2.0' },
      usage: { inputTokens: 10950, outputTokens: 350 },
      diagnosis: {
        finding: 'mlops.pipeline.run stopped at its quality gate (mlops.model.evaluate)',
        message: 'recall 0.71 is below the required 0.80 on the holdout set',
      },
    });
    expect(outline(run)).toEqual([
      ['capability.recommend', 'ok', undefined],
      ['Turn 1', 'ok', undefined],
      ['llm.chatStream', 'ok', 'Turn 1'],
      ['mlops.pipeline.run', 'ok', 'Turn 1'],
      ['mlops.model.fit', 'ok', 'mlops.pipeline.run'],
      ['mlops.model.evaluate', 'ok', 'mlops.pipeline.run'],
      ['Turn 2', 'ok', undefined],
      ['llm.chatStream', 'ok', 'Turn 2'],
    ]);
    expect(run.steps.flatMap(({ usage }) => usage?.inputTokens ?? [])).toEqual([5200, 5750]);
    expect(diagnosed(run).warning).toBe('negative result');
    expect(
      diagnosed(run)
        .evidence.map(({ title }) => title)
        .join(', '),
    ).toBe('Negative result, Failed gate, Pipeline stages, Policy, Call, Input, Output');
    expect(JSON.stringify(report)).not.toMatch(/April export|too many churners|You operate|home\/analyst/);
  });

  test('an approved call stays held, and its retry is another run', async () => {
    const report = await story('hold-approved');
    const [retry, held] = report.runs;
    expect([retry.outcome, held.outcome]).toEqual(['ok', 'stopped']);
    expect(retry.key).toBe(held.key);
    expect(outline(held)).toEqual([['registry.promote', 'held', undefined]]);
    expect(held.decisions).toMatchObject([
      { kind: 'approved', approver: 'release-owner (user)', scope: 'once', stepId: held.steps[0].id },
    ]);
    expect(notes(report)).toEqual([
      'Left out 1 revocation: a one-time approval is always withdrawn after use.',
    ]);
  });

  test.each([
    [
      'hold-declined',
      'stopped',
      'held',
      'dataset.delete was held for approval under team-policy, then declined',
      'Deleting a dataset needs a second pair of eyes.',
    ],
    [
      'upload-denied',
      'stopped',
      'refused',
      'http.upload was refused under team-policy',
      'Customer data never leaves this machine.',
    ],
    [
      'query-fails',
      'failed',
      'failed',
      'dataset.refresh failed with CAPABILITY_EXECUTION_FAILED in its call to warehouse.query',
      'relation "billing.invoices_2026" does not exist',
    ],
  ])('%s', async (name, outcome, status, finding, message) => {
    const { runs, complete } = await story(name);
    expect(complete).toBe(true);
    expect(runs).toMatchObject([{ outcome, diagnosis: { finding, message } }]);
    expect(diagnosed(runs[0]).status).toBe(status);
  });

  test('runs that only read the trail are left out, and a nested read stays', async () => {
    const report = await story('trail-read');
    expect(report.runs.map(({ steps }) => steps.map(({ name }) => name))).toEqual([
      ['audit.summarise', 'trace.read'],
    ]);
    expect(notes(report)).toEqual(['Left out 2 runs that only read the trail.']);
  });
});

describe('the fold', () => {
  const notServed = { policyDecision: undefined, error: { code: 'CAPABILITY_NOT_SERVED' } };
  test.each([
    ['a failure, then a success', [call('a', 0, { error: ERROR }), call('b', 20)], 'ok'],
    ['a success, then a failure', [call('a', 0), call('b', 20, { error: 'broken' })], 'failed'],
    ['a failure inside a success', [call('a', 0), call('b', 2, { parentSpanId: 'a', error: ERROR })], 'ok'],
    [
      'a nested negative result',
      [call('a', 0), call('b', 2, { parentSpanId: 'a', output: { ok: false } })],
      'ok',
    ],
    ['a top-level negative result', [call('a', 0, { output: { pass: false } })], 'stopped'],
    ['a capability that is not served', [call('a', 0, notServed)], 'stopped'],
  ])('judges %s', async (_name, events, outcome) => {
    expect((await read(...events)).outcome).toBe(outcome);
  });

  test('orders by start, though the timestamp is the completion', async () => {
    const report = await read(
      call('late', 50, { runId: 'run-2' }),
      call('short', 20),
      call('long', 0, { duration: 90, timestamp: 90 }),
    );
    expect(report.runs.map((run) => [run.title, run.start, run.duration])).toEqual([
      ['do.late', 50, 10],
      ['do.long', 0, 90],
    ]);
  });

  test('drops repeats and breaks a cycle of parents', async () => {
    const first = call('a', 0, { parentSpanId: 'b' });
    const report = await read(first, first, call('b', 2, { parentSpanId: 'a' }));
    expect(outline(report.runs[0])).toEqual([
      ['do.a', 'ok', undefined],
      ['do.b', 'ok', 'do.a'],
    ]);
    expect(notes(report)).toEqual(['Left out 1 repeated event.']);
  });

  test('an evaluated call with no audited twin is unfinished', async () => {
    const ids = { correlationId: 'a', traceId: 'run-1' };
    const report = await read(
      event('policy.evaluated', 'e', { request: { id: 'do.a' } }, ids),
      call('b', 5, { parentSpanId: 'a' }),
    );
    expect(report.outcome).toBe('stopped');
    expect(problems(report)).toEqual([['0.json', 'missing-end']]);
    expect(outline(report.runs[0])).toEqual([
      ['do.a', 'unfinished', undefined],
      ['do.b', 'ok', 'do.a'],
    ]);
  });

  test('an error that quotes its prompt is masked, and one that a tool result quotes is not', async () => {
    const prompt = 'draft the renewal terms for our largest account';
    const cause = 'the context window of this model is exhausted';
    const messages = [
      { role: 'user', content: [{ type: 'text', text: prompt }] },
      { role: 'tool', content: cause },
    ];
    const report = await read(
      call('a', 0, { input: { messages }, error: { message: `${cause}: ${prompt}` } }),
    );
    expect(report.diagnosis.headline).toContain(cause);
    expect(JSON.stringify(report)).not.toContain('renewal terms');
  });

  test('a bad file costs only itself, and an unknown event nothing', async () => {
    const report = await reportOfFiles({
      ...files([call('a', 0), call('b', 20, { duration: 'long' }), event('editor.saved', 'e', 'text')]),
      '2026-04-14_1776154320000_empty.json': '',
      'torn.json': '{\n  "name": "capability.audited",\n  "envelope": {\n    "id": "x',
      'unrelated.json': { type: 'capability.audited' },
    });
    expect(outline(report.runs[0])).toEqual([['do.a', 'ok', undefined]]);
    expect(problems(report)).toEqual([
      ['1.json', 'invalid-record'],
      ['2026-04-14_1776154320000_empty.json', 'empty-file'],
      ['torn.json', 'torn-record'],
    ]);
    expect(report.sources.flatMap((s) => s.unknownKinds ?? [])).toEqual([{ name: 'editor.saved', count: 1 }]);
  });
});

test('any part of a trail gives one step for each call, in whatever order its files are read', () => {
  let seed = 7;
  const trail = [...governedRecords(120, () => (seed = (seed * 48271) % 2147483647) / 2147483647)];
  const fold = (records) => {
    const reducer = governed.createReducer(new Intake({}));
    for (const record of records) reducer.push(record, new SourceLog(record.envelope.id), 1);
    expect(reducer.finish()).toEqual(reducer.finish());
    return reducer.finish().runs.map((run) => ({ ...run, sources: run.sources.toSorted() }));
  };
  fc.assert(
    fc.property(fc.shuffledSubarray(trail), (records) => {
      const runs = fold(records);
      const callIds = new Set(records.map(({ envelope }) => envelope.correlationId));
      expect(runs.flatMap(({ steps }) => steps.map(({ id }) => id)).sort()).toEqual([...callIds].sort());
      expect(runs).toEqual(fold(trail.filter((record) => records.includes(record))));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a denied call whose audit record was lost keeps its parent and its rule', async () => {
  const decision = { allowed: false, policyRule: { template: 'no-uploads', reason: 'Nothing leaves.' } };
  const envelope = { traceId: 'run-1', correlationId: 'inner', parentSpanId: 'outer', timestampMs: 105 };
  const report = await read(
    call('outer', 100),
    event('policy.evaluated', 'asked', { request: { id: 'net.upload' }, decision }, envelope),
  );
  expect(outline(report.runs[0])).toEqual([
    ['do.outer', 'ok', undefined],
    ['net.upload', 'unfinished', 'do.outer'],
  ]);
  expect(report.diagnosis.headline).toBe(
    'net.upload was not allowed under no-uploads (its audit record is missing): Nothing leaves.',
  );
});
