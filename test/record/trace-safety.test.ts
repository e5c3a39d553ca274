import { chmodSync, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createTrace, traceTool } from 'render-trace-report/record';
import { expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { bytesIn, linesOf, PNG, runProgram } from '../support/recording.ts';
import { reportOf } from '../support/reports.ts';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const PROMPT = 'Summarise https://intranet.example/plans/merger for the "Halvard" board\nby Friday';

const PROGRAM = `
  const trace = record.createTrace({ command: 'job' });
  let sum = 0;
  for (let index = 0; index < 50; index++) sum += await trace.step({ intent: 'add' }, async () => index);
  await trace.run(async () => { throw new Error('own'); }).catch((error) => console.log(sum, error.message, 'traceId' in error));
  process.exitCode = 3;`;
const UNTRACED = { status: 3, signal: null, stdout: '1225 own false\n', stderr: '' };

test('with no directory, nothing is created and no error gets an id', async () => {
  const cwd = folderWith();
  expect(await runProgram(PROGRAM, { cwd })).toEqual(UNTRACED);
  expect(readdirSync(cwd)).toEqual([]);
  expect(createTrace({ command: 'job', dir: '' }).file).toBeUndefined();
});

test.each([0, 4])('a disk that is full after %i blocks changes nothing', async (blocks) => {
  const dir = folderWith();
  expect(await runProgram(PROGRAM, { env: { RENDER_TRACE_DIR: dir }, blocks })).toEqual(UNTRACED);
  if (blocks === 0) expect(readdirSync(dir)).toEqual([]);
  else expect((await reportOf(dir)).runs[0].outcome).toBe('unknown');
});

test("a file in the folder's place changes nothing", async () => {
  const dir = join(folderWith({ traces: 'mine' }), 'traces');
  expect(await runProgram(PROGRAM, { env: { RENDER_TRACE_DIR: dir } })).toEqual(UNTRACED);
});

test('a read-only folder changes nothing', async () => {
  const dir = folderWith();
  chmodSync(dir, 0o555);
  // Root may write anywhere.
  const program = `if (process.getuid() === 0) process.setuid(65534);${PROGRAM}`;
  expect(await runProgram(program, { env: { RENDER_TRACE_DIR: dir } })).toEqual(UNTRACED);
});

test('onError hears of a failure once, and may itself throw', () => {
  const codes = [];
  const onError = (error) => {
    codes.push(error.code);
    throw error;
  };
  const trace = createTrace({ dir: folderWith(), command: 'job', onError });
  rmSync(trace.file);
  expect(trace.run(() => trace.step({ intent: 'a' }, () => 7))).toBe(7);
  expect([codes, existsSync(trace.file)]).toEqual([['ENOENT'], false]);
});

test('adds no listener or handle, and hides no unhandled rejection', async () => {
  const result = await runProgram(
    `const state = () => JSON.stringify([process.eventNames(), process.getActiveResourcesInfo()]);
     const before = state();
     record.createTrace({ command: 'job' }).step({ intent: 'a' }, () => Promise.reject(new Error('ignored')));
     console.log(before === state());`,
    { env: { RENDER_TRACE_DIR: folderWith() } },
  );
  expect(result).toMatchObject({ status: 1, stdout: 'true\n', stderr: expect.stringContaining('ignored') });
});

test('eight processes make one new folder, and private files in it', async () => {
  const dir = join(folderWith(), 'new', 'traces');
  await Promise.all(Array.from({ length: 8 }, () => runProgram(PROGRAM, { env: { RENDER_TRACE_DIR: dir } })));
  const { runs, sources } = await reportOf(dir);
  expect(runs.map(({ steps }) => steps.length)).toEqual(Array(8).fill(51));
  expect(sources.flatMap(({ problems }) => problems)).toEqual([]);
  const trace = createTrace({ dir, command: 'job' });
  trace.step({ intent: 'look', screenshot: PNG });
  const modes = readdirSync(dir).map((name) => statSync(join(dir, name)).mode & 0o777);
  expect([statSync(dir).mode & 0o777, ...modes]).toEqual([0o700, ...Array(10).fill(0o600)]);
});

const circular = { name: 'loop' };
circular.cause = circular;
const revoked = Proxy.revocable({}, {});
revoked.revoke();
const ODD_VALUES = {
  circular,
  bigint: 10n,
  symbol: Symbol('odd'),
  null: null,
  text: 'plain',
  frozen: Object.freeze(new Error('frozen')),
  getters: new Proxy({}, { get: () => null.field }),
  revoked: revoked.proxy,
  huge: 'x'.repeat(2e6),
  sparse: new Array(2 ** 32 - 1),
};
const FIELDS =
  'intent action ref candidates selectorsTried cache before after evidence screenshot provider viewport fixture url sessionId privateTexts';

test.each(Object.keys(ODD_VALUES))('an odd value (%s) is returned and thrown as it is', async (name) => {
  const value = ODD_VALUES[name];
  const fields = Object.fromEntries(FIELDS.split(' ').map((field) => [field, value]));
  const trace = createTrace({ dir: folderWith(), command: 'job', ...fields });
  createTrace(value).end(value);
  trace.set(value);
  trace.step(value);
  expect(trace.step(fields, (step) => (step.set(value), value)) === value).toBe(true);
  let caught = {};
  try {
    trace.run(() =>
      trace.step({ intent: 'throw' }, () => {
        throw value;
      }),
    );
  } catch (error) {
    caught = error;
  }
  expect(caught === value).toBe(true);
  expect(statSync(trace.file).size).toBeLessThan(20_000);
  const { runs, sources } = await reportOf(trace.file);
  expect([runs[0].outcome, runs[0].steps.length, sources[0].problems]).toEqual(['failed', 4, []]);
});

test("an error's id shows in JSON, and the caller's own id stays", () => {
  const [plain, own] = [new Error('a'), Object.assign(new Error('b'), { traceId: 'mine' })];
  const traces = [plain, plain, own].map((error) => {
    const trace = createTrace({ dir: folderWith(), command: 'job' });
    trace.end(error);
    return trace;
  });
  expect(JSON.stringify([plain, own])).toBe(`[{"traceId":"${traces[1].id}"},{"traceId":"mine"}]`);
});

test('no private text, id, path of a URL or secret reaches the disk', () => {
  const dir = folderWith();
  const page = '<main>The ledger of Ingrid Vasterling shows a debt</main>';
  const trace = createTrace({
    dir,
    command: `deploy --token ${TOKEN}`,
    url: 'https://ann:hunter22@shop.example/orders/7731?code=x#frag',
    sessionId: 'conversation-5521',
    targetId: 'tab-90817',
    privateTexts: [PROMPT, '4417'],
    prompt: 'unlisted-option',
  });
  const quotes = [
    PROMPT,
    JSON.stringify(PROMPT),
    PROMPT.slice(30, 60),
    page.slice(10, 45),
    'typed "4417"',
    TOKEN,
  ];
  const message = `Timeout in conversation-5521, tab-90817, ${'AB12'.repeat(8)} at https://shop.example/orders/7731: ${quotes.join(' | ')}`;
  const error = Object.assign(new Error(message), { actual: 'unlisted-actual' });
  trace.step({
    intent: 'ask',
    selector: `text=${PROMPT}`,
    before: page,
    text: 'unlisted-field',
    candidates: [{ ok: false, name: 'unlisted-name' }],
    evidence: { answer: 'unlisted-answer', shown: true },
    error,
  });
  trace.end(error);
  const written = bytesIn(dir).replace(/sha256:\w+|"traceId":"\w+"/g, '');
  expect(written).not.toMatch(
    /unlisted|Halvard|merger|intranet|Vasterling|4417|ghp_|hunter|7731|5521|90817|AB12/,
  );
  expect(linesOf(trace.file).at(-1).errorEnvelope.message).toMatch(
    /^Timeout in sha256:\w{12}, sha256:\w{12}, sha256:\w{12} at https:\/\/shop\.example: \[redacted\]/,
  );
});

test('omitMessages keeps the code alone', () => {
  const trace = createTrace({ dir: folderWith(), command: 'job', omitMessages: true });
  trace.end(new RangeError('undeclared answer'));
  expect(linesOf(trace.file).at(-1).errorEnvelope).toEqual({
    name: 'RangeError',
    errorCode: 'RangeError',
    traceId: trace.id,
  });
});

test.each([
  ['ok', { content: [{ type: 'text', text: 'The Halvard answer' }], isError: false }, undefined],
  [
    'failed',
    {
      content: [
        { type: 'image', data: 'Halvard' },
        { type: 'text', text: `Cannot send ${PROMPT}` },
      ],
      isError: true,
    },
    'Cannot send [redacted]',
  ],
])('an MCP result that is %s stays as it was', async (outcome, result, message) => {
  const dir = folderWith();
  const [args, extra] = [{ input: { prompt: PROMPT }, selector: '#composer-input' }, { sessionId: 'abc' }];
  const copy = structuredClone(result);
  const handler = traceTool({ dir, command: 'ask' }, async (trace, ...given) => {
    expect(given).toEqual([args, extra]);
    trace.step({ intent: 'composer.fill', selector: args.selector });
    return result;
  });
  expect(await handler(args, extra)).toBe(result);
  expect(result).toEqual(copy);
  expect(bytesIn(dir)).not.toContain('Halvard');
  expect(bytesIn(dir)).toContain(args.selector);
  const [run] = (await reportOf(dir)).runs;
  expect([run.outcome, run.diagnosis?.message]).toEqual([outcome, message]);
});

test("an MCP handler's error is rethrown with its trace id", async () => {
  const dir = folderWith();
  const error = new Error('down');
  await expect(traceTool({ dir, command: 'ask' }, () => Promise.reject(error))()).rejects.toBe(error);
  expect(readdirSync(dir)).toEqual([`${error.traceId}.jsonl`]);
});

test('a typed PIN is in no selector, reason or evidence, and names stay', () => {
  const trace = createTrace({ dir: folderWith(), command: 'job', privateTexts: ['4417', 'pay'] });
  const selector = 'input[value="4417"]';
  trace.step({
    intent: 'pay.confirm',
    selector,
    selectorsTried: [selector],
    candidates: [{ ok: true, selector, reason: 'holds 4417' }],
    evidence: { password: 4417, prompt: PROMPT, inputTokens: 12, token: true },
  });
  const [{ ts: _, ...step }] = linesOf(trace.file).at(-1).steps;
  expect(JSON.stringify(step)).not.toContain('4417');
  expect([step.intentId, step.evidence]).toEqual(['pay.confirm', { inputTokens: 12, token: true }]);
});

test('each line has every key of a v1 record, and the details so far', () => {
  const trace = createTrace({ dir: folderWith(), command: 'job', provider: 'shop' });
  trace.run(() => trace.step({ intent: 'a' }, () => {}));
  const lines = linesOf(trace.file);
  for (const line of lines) {
    expect(Object.keys(line)).toEqual(Object.keys(lines[0]));
    expect(line).toMatchObject({ command: 'job', provider: 'shop', errorEnvelope: null, artifacts: [] });
  }
});

test("the workspace recorder's onError may reject", async () => {
  const cwd = folderWith({ 'package.json': { context: { debug: true } }, '.tmp': 'in the way' });
  const program = `const onError = async (error) => { console.log(error.code); throw error; };
    record.createWorkspaceRecorder({ onError }).stopped({ state: 'complete' });`;
  expect(await runProgram(program, { cwd })).toMatchObject({ status: 0, stdout: 'ENOTDIR\n', stderr: '' });
});
