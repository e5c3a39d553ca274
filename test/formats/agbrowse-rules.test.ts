import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agbrowseRecords } from '../../scripts/bench/generate/agbrowse.ts';
import { agbrowse } from '../../src/formats/agbrowse/index.ts';
import { SourceLog } from '../../src/input/source-log.ts';
import { Intake } from '../../src/redact/intake.ts';
import { fixture, jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';

const SESSION_ID = '01KKJ0000000TESTSESS10N000';
const at = (milliseconds) => new Date(Date.UTC(2026, 2, 13) + milliseconds).toISOString();
const trace = (fields = {}) => ({
  traceVersion: 1,
  traceId: 'aaaa0000bbbb1111',
  command: 'web-ai query',
  provider: 'chatgpt',
  steps: [{ type: 'command-result', status: 'complete' }],
  errorEnvelope: null,
  capturedAt: at(5000),
  ...fields,
});
const thrown = (errorCode, error = {}, fields = {}) =>
  trace({
    steps: [{ type: 'command-result', status: 'error' }],
    errorEnvelope: { name: 'WebAiError', errorCode, message: 'it broke', evidence: null, ...error },
    ...fields,
  });
const unresolved = (intentId) => ({ action: 'target-resolve', intentId, status: 'unresolved', ts: at(4000) });
const store = (fields) => ({
  version: 1,
  sessions: [{ sessionId: SESSION_ID, vendor: 'chatgpt', status: 'sent', updatedAt: at(4950), ...fields }],
});
const call = (id, name, given = {}) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: given },
});
const toolError = (id, text) => ({
  jsonrpc: '2.0',
  id,
  result: { content: [{ type: 'text', text }], isError: true },
});
const evalResult = () => JSON.parse(readFileSync(fixture('agbrowse/nightly-eval/eval-result.json'), 'utf8'));
const findingOf = async (files) => (await reportOfFiles(files)).runs[0].diagnosis.finding;
const problemsOf = (report) => report.sources.flatMap((source) => source.problems);

describe('recognition', () => {
  test.each([
    { name: 'shop', version: '1.0.0' },
    { schemaVersion: 2, entries: {} },
    { ok: true, status: 'healthy' },
    { ok: true, status: 'paid', vendor: 'Acme' },
    { ok: false, status: 'error', error: { message: 'no' } },
    { version: 1, sessions: [{ title: 'Keynote' }] },
    { schemaVersion: 1, runId: 'x', results: [{ passed: true }] },
    { jsonrpc: '2.0', id: 1, method: 'initialize', params: { rootUri: null } },
    { jsonrpc: '2.0', id: 1, result: '0x1' },
  ])('leaves %j alone', (record) => expect(agbrowse.recognises(record)).toBe(false));

  test.each([
    [trace({ traceVersion: 2 }), 'agbrowse trace version 2'],
    [{ ...store(), version: 3 }, 'agbrowse session store version 3'],
    [{ ...evalResult(), schemaVersion: 2 }, 'agbrowse eval result version 2'],
    [{ schemaVersion: 'action-timeline-v2' }, 'agbrowse timeline version 2'],
  ])('says that a version is newer (%#)', async (record, found) => {
    await expect(reportOfFiles({ 'file.json': record })).rejects.toThrow(`This is ${found}, newer than`);
  });

  test('counts a torn or invalid record as damage, also when it is all that a file holds', async () => {
    const report = await reportOfFiles({
      'a.jsonl': jsonLines([trace(), trace({ steps: 'none' })]),
      'b.jsonl': JSON.stringify(trace()).slice(0, 60),
      'store.json': JSON.stringify(store(), null, 2).slice(0, 90),
    });
    expect(report.runs).toHaveLength(1);
    expect(problemsOf(report).map(({ code, line }) => [code, line])).toEqual([
      ['invalid-record', 2],
      ['torn-record', 1],
      ['torn-record', 1],
    ]);
  });
});

describe('broken intents', () => {
  test.each([
    ['provider.commit-not-verified', 'could not resolve send.click (inferred) and failed'],
    ['provider.attachment-evidence-missing', 'could not resolve upload.attach (inferred) and failed'],
    ['source-audit.failed', 'failed'],
  ])('one that falls back is blamed only for an error of its kind: %s', async (code, words) => {
    const sessions = store({ trace: [unresolved('upload.attach'), unresolved('send.click')] });
    expect(await findingOf({ 't.json': thrown(code), 's.json': sessions })).toBe(
      `web-ai query on chatgpt ${words} with ${code}`,
    );
  });

  test.each([{ updatedAt: at(3900) }, { updatedAt: at(5001) }, { vendor: 'grok' }])(
    'a session with %j is not guessed to belong to a thrown error',
    async (fields) => {
      const sessions = store({ trace: [unresolved('composer.fill')], ...fields });
      const { runs } = await reportOfFiles({ 't.json': thrown('internal.unhandled'), 's.json': sessions });
      expect(runs.map((run) => run.steps.length)).toEqual([1]);
    },
  );

  test('the composer is inferred from the code for a provider that records no intent', async () => {
    expect(
      await findingOf({ 't.json': thrown('provider.composer-not-visible', {}, { provider: 'gemini' }) }),
    ).toBe(
      'web-ai query on gemini could not resolve composer.fill (inferred) and failed with provider.composer-not-visible',
    );
  });

  test("a caller's own intent is broken unless it resolves later, and shows its hashes", async () => {
    const steps = [
      unresolved('cart.open'),
      { ...unresolved('cart.open'), status: 'ok' },
      { ...unresolved('pay.click'), snapshotHashBefore: 'sha256:1f', cacheStatus: 'stale' },
      { type: 'command-result', status: 'error' },
    ];
    const [run] = (await reportOfFiles({ 't.json': trace({ steps }) })).runs;
    expect(run.diagnosis.finding).toBe('web-ai query on chatgpt could not resolve pay.click and failed');
    const [target, change] = run.steps[3].evidence;
    expect(target.facts.at(-1)).toEqual({ label: 'Cache', value: 'stale' });
    expect(change.rows).toEqual([{ label: 'Snapshot hash', before: 'sha256:1f' }]);
  });
});

describe('evals', () => {
  const passing = () => ({ ...evalResult(), results: evalResult().results.slice(0, 1), regressions: [] });

  test('a regression alone fails its fixture', async () => {
    const regression = { provider: 'chatgpt', variant: 'baseline', metric: 'snapshotTokenEstimate' };
    const result = { ...passing(), regressions: [{ ...regression, value: 640, threshold: 500 }] };
    expect(await findingOf({ 'e.json': result })).toBe(
      'Eval fixture chatgpt/baseline regressed on snapshotTokenEstimate (640, threshold 500)',
    );
  });

  test('the pass rate alone fails the eval', async () => {
    const { outcome, diagnosis } = await reportOfFiles({ 'e.json': passing() });
    expect(outcome).toBe('failed');
    expect(diagnosis.headline).toBe('web-ai eval failed on knownFixturePassRate (0.667, threshold 0.95).');
  });

  test('the required intents come from the error, whatever its message says', async () => {
    const result = evalResult();
    result.results[2].errors[0].evidence.requiredIntents = ['copy.click', 'upload.open'];
    expect((await reportOfFiles({ 'e.json': result })).diagnosis.headline).toContain(
      'resolve copy.click and failed',
    );
  });

  test('forbidden text stays out even when content is included', async () => {
    const result = evalResult();
    result.results[0].errors = [
      { errorCode: 'eval.fixture-not-scrubbed', evidence: { issues: ['forbidden:Northwind'] } },
      { errorCode: 'eval.fixture-isolation-leak', message: 'found Contoso', evidence: { text: 'Contoso' } },
    ];
    const report = await reportOfFiles({ 'e.json': result }, { includeContent: true });
    expect(report.runs[0].outcome).toBe('failed');
    expect(JSON.stringify(report)).not.toMatch(/Northwind|Contoso/);
  });
});

describe('a missing end is not success', () => {
  test.each([
    ['an MCP call with no response', jsonLines([call(1, 'web_ai_wait_response')])],
    ['a trace with no result', trace({ steps: [] })],
    ['a session that was only sent', store()],
    ['a watch that was killed', { type: 'watch.start', sessionId: SESSION_ID, capturedAt: at(0) }],
  ])('%s', async (_, content) => {
    const report = await reportOfFiles({ 'file.json': content });
    expect([report.outcome, report.runs[0].steps[0].status]).toEqual(['unknown', 'unfinished']);
    expect(problemsOf(report)).toMatchObject([{ code: 'missing-end', line: 1 }]);
  });

  test('but a watch that threw ends in its trace', async () => {
    const report = await reportOfFiles({
      't.json': thrown('watcher.session-missing', {}, { command: 'web-ai watch' }),
      'out.json': { type: 'watch.start', sessionId: SESSION_ID, status: 'watching', capturedAt: at(4980) },
    });
    expect([report.complete, report.runs.length, report.runs[0].steps[1].name]).toEqual([
      true,
      1,
      'watch.start',
    ]);
  });
});

describe('MCP', () => {
  test.each([
    [toolError(1, 'no such ref'), 'failed'],
    [toolError(1, 'origin denied by policy: https://grok.com'), 'stopped'],
    [{ jsonrpc: '2.0', id: 1, error: { code: -32602, message: 'bad arguments' } }, 'failed'],
    [{ jsonrpc: '2.0', id: 1, result: { structuredContent: { ok: true, status: 'timeout' } } }, 'failed'],
  ])('a last response of %j is %s', async (response, outcome) => {
    const report = await reportOfFiles({ 'mcp.jsonl': jsonLines([call(1, 'web_ai_click_ref'), response]) });
    expect([report.outcome, report.complete]).toEqual([outcome, true]);
  });

  test('an error that quotes the prompt has the quote masked', async () => {
    const prompt = 'Summarise the merger terms for the Halvorsen board';
    const log = [call(1, 'web_ai_submit_prompt', { prompt }), toolError(1, `could not type "${prompt}"`)];
    const report = await reportOfFiles({ 'mcp.jsonl': jsonLines(log) });
    expect(report.diagnosis.headline).toContain('could not type');
    expect(JSON.stringify(report)).not.toContain('Halvorsen');
  });
});

describe('privacy', () => {
  test.each([
    ['at https://sso.example.test/a/b?c=[redacted-key]. Retry', 'at https://sso.example.test. Retry'],
    ['(ws://me:pw@127.0.0.1:9222/devtools/page)', '(ws://127.0.0.1:9222)'],
    ['at https://me:pass/word@example.test/x now', 'at https:// now'],
  ])('a URL in a message keeps its origin: %s', async (message, shown) => {
    const report = await reportOfFiles({ 't.json': thrown('cdp.target-mismatch', { message }) });
    expect(report.runs[0].diagnosis.message).toBe(shown);
  });

  test('ids in messages and paths are hashed without the store', async () => {
    const [targetId, folderId] = ['AB12'.repeat(8), SESSION_ID.replace('TEST', 'PATH')];
    const message = `session ${SESSION_ID} lost tab ${targetId}`;
    const report = await reportOfFiles({
      [`${folderId}/t.json`]: thrown('cdp.target-mismatch', { message }),
      'u.json': trace({ traceId: 'other' }),
    });
    expect(report.diagnosis.headline).toMatch(/session sha256:[0-9a-f]{12} lost tab sha256:[0-9a-f]{12}/);
    expect(JSON.stringify(report)).not.toContain(folderId);
  });

  test('an unknown step is shown and counted, and its fields are withheld', async () => {
    const steps = [{ type: 'download', status: 'ok', body: 'minutes of the meeting' }, ...trace().steps];
    const report = await reportOfFiles({ 't.json': trace({ steps }) });
    expect(report.sources[0]).toMatchObject({
      unknownKinds: [{ name: 'download', count: 1 }],
      unknownFields: 1,
    });
    expect(report.runs[0].steps[1]).toMatchObject({ name: 'download', evidence: [{ type: 'withheld' }] });
    expect(JSON.stringify(report)).not.toContain('minutes');
  });
});

describe('folding', () => {
  test('records under one trace id are one run, judged by the worst; a copy adds nothing', async () => {
    const records = jsonLines([thrown('internal.unhandled'), trace({ capturedAt: at(9000) })]);
    const { runs } = await reportOfFiles({ 'a.jsonl': records, 'copy.jsonl': records });
    expect(runs).toMatchObject([{ outcome: 'failed', steps: [{ status: 'failed' }, { status: 'ok' }] }]);
  });

  test('runs with equal or no times are ordered by trace id, not by file', async () => {
    const records = ['b', 'c', 'a'].map((traceId) => trace({ traceId, capturedAt: null }));
    const { runs } = await reportOfFiles({ 't.jsonl': jsonLines(records) });
    expect(runs.map((run) => run.id)).toEqual(['c', 'b', 'a']);
  });

  test('finishing changes nothing', () => {
    const reducer = agbrowse.createReducer(new Intake({}));
    const source = new SourceLog('file.json');
    const sessions = store({ trace: [unresolved('composer.fill')] });
    for (const record of [thrown('internal.unhandled'), sessions, evalResult()])
      reducer.push(record, source, 1);
    const first = structuredClone(reducer.finish());
    expect(reducer.finish()).toEqual(first);
  });

  test("the benchmark's records are valid", async () => {
    let seed = 1;
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    const records = [...agbrowseRecords(300, random)];
    const report = await reportOfFiles({ 't.jsonl': jsonLines(records) });
    expect([report.runs.length, report.complete, report.sources[0].unknownFields]).toEqual([
      records.length,
      true,
      undefined,
    ]);
  });
});

test('a fixture that did not pass is not ok', async () => {
  const results = [{ provider: 'grok', variant: 'baseline', status: 'skipped', probes: {} }];
  const report = await reportOfFiles({ 'eval.json': { schemaVersion: 1, runId: 'run-1', results } });
  expect(report.outcome).toBe('unknown');
  expect(report.diagnosis.headline).toContain('its status is skipped');
});

test('a second copy of a watch is no second run', async () => {
  const watch = jsonLines([{ type: 'watch.start', sessionId: SESSION_ID, capturedAt: at(4000) }]);
  const ending = thrown('watcher.vendor-mismatch', {}, { command: 'web-ai watch' });
  const report = await reportOfFiles({ 'a.txt': watch, 'b.txt': watch, 'trace.json': ending });
  expect(report).toMatchObject({ complete: true, runs: [{ outcome: 'failed' }] });
});

test('an object where text belongs counts as not recorded', async () => {
  const odd = { toString: 1 };
  const report = await reportOfFiles({
    'trace.json': thrown('eval.failed', { evidence: { issues: [odd] } }),
    'store.json': store({ lastError: { errorCode: odd, message: 'it broke' } }),
    'mcp.jsonl': jsonLines([call(1, 'web_ai_snapshot'), toolError(1, odd)]),
  });
  expect(report.runs.map(({ outcome }) => outcome)).toEqual(['failed', 'failed']);
});

test('an eval fixture without a status is unknown, and makes the report incomplete', async () => {
  const result = { schemaVersion: 1, runId: 'r', results: [{ provider: 'grok', probes: {} }] };
  const report = await reportOfFiles({ 'eval.json': JSON.stringify(result) });
  expect([report.outcome, report.complete]).toEqual(['unknown', false]);
});
