import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTrace } from 'render-trace-report/record';
import { expect, test } from 'vitest';
import { jsonOf, output, run, writeHtml } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { linesOf, PNG, runProgram } from '../support/recording.ts';
import { reportOf } from '../support/reports.ts';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const fail = (message, fields?) => {
  throw Object.assign(new Error(message), fields);
};

/** A run that sets every field. With `isBroken`, its button is gone. */
function checkout({ isBroken = false, commit = 'a1b2c3d' } = {}) {
  const dir = folderWith();
  const trace = createTrace({
    dir,
    command: 'checkout',
    provider: 'shop',
    model: 'planner-2',
    version: '3.1.0',
    commit,
    viewport: { width: 1280, height: 720 },
    fixture: isBroken ? '<button>Order</button>' : '<button>Pay</button>',
    sessionId: 'session-one',
  });
  trace.set({ url: 'https://shop.example/cart?id=7', targetId: 'target-one' });
  const common = { strategy: 'css', cache: 'stale', before: 'page 1', after: 'page 2' };
  try {
    trace.run(() => {
      trace.step(
        { intent: 'coupon.fill', action: 'fill', ...common, selectorsTried: ['#old', '#coupon'] },
        (step) =>
          step.set({
            ref: '@e2',
            selector: '#coupon',
            candidates: [
              { ref: '@e1', selector: '#old', strategy: 'cache', ok: false, reason: 'not-visible' },
              { ref: '@e2', selector: '#coupon', strategy: 'css', ok: true, matches: 1, confidence: 0.9 },
            ],
            evidence: { valueMatches: true, length: 6 },
          }),
      );
      trace.step({ intent: 'pay.click', action: 'click', ...common, selectorsTried: ['#pay'] }, (step) => {
        step.set({
          candidates: [{ ref: '@e3', selector: '#pay', ok: !isBroken, reason: isBroken && 'name-mismatch' }],
        });
        if (isBroken) fail('No button is named Pay', { code: 'target.missing' });
        step.set({ ref: '@e3', selector: '#pay', evidence: { urlChanged: true } });
      });
    });
  } catch (error) {
    expect(error.traceId).toBe(trace.id);
  }
  return dir;
}

const factsOf = ({ evidence }) =>
  Object.fromEntries(evidence.flatMap((item) => item.facts ?? []).map(({ label, value }) => [label, value]));

test.each([false, true])('every field of the report can be filled (broken: %s)', (isBroken) => {
  const dir = checkout({ isBroken });
  const report = jsonOf(dir);
  const [recorded] = report.runs;
  expect(report.sources[0]).toMatchObject({ problems: [], damaged: 0 });
  expect(report.sources[0].unknownFields ?? 0).toBe(0);
  expect(recorded).toMatchObject({
    title: 'checkout on shop',
    outcome: isBroken ? 'failed' : 'ok',
    producer: { name: 'render-trace-report/record', version: expect.stringMatching(/^\d/) },
    duration: expect.any(Number),
  });
  expect(factsOf(recorded)).toEqual({
    Command: 'checkout',
    Provider: 'shop',
    Model: 'planner-2',
    Origin: 'https://shop.example',
    'Program version': '3.1.0',
    Commit: 'a1b2c3d',
    Viewport: '1280 × 720',
    Session: `sha256:${sha256('session-one').slice(0, 12)}`,
    'Browser target': `sha256:${sha256('target-one').slice(0, 12)}`,
    'SHA-256': sha256(isBroken ? '<button>Order</button>' : '<button>Pay</button>'),
  });
  expect(recorded.steps.map((step) => step.name)).toEqual(['checkout', 'coupon.fill', 'pay.click']);
  expect(recorded.steps[1].duration).toBeTypeOf('number');
  expect(factsOf(recorded.steps[1])).toMatchObject({
    'Selected ref': '@e2',
    'Candidate refs': '@e1, @e2',
    Strategy: 'css',
    Cache: 'stale',
    valueMatches: 'yes',
    length: '6',
  });
  expect(recorded.steps[1].evidence.find(({ type }) => type === 'change').rows).toEqual([
    {
      label: 'Snapshot hash',
      before: `sha256:${sha256('page 1').slice(0, 16)}`,
      after: `sha256:${sha256('page 2').slice(0, 16)}`,
    },
  ]);
  for (const step of recorded.steps) expect(Object.values(factsOf(step))).not.toContain(undefined);
  // The page's legend, in bold, explains the words.
  const page = writeHtml(dir).html.replace(/<(script|style|strong)\b[^]*?<\/\1>/g, '');
  expect(page + output([dir, '--format', 'markdown', '-o', '-'])).not.toMatch(
    /not recorded|agbrowse version/,
  );
});

test('the report names the broken intent, and the diff its step, fixture and commit', () => {
  const [good, bad] = [checkout(), checkout({ isBroken: true, commit: 'e4f5a6b' })];
  expect(jsonOf(bad).runs[0].diagnosis).toMatchObject({
    headline:
      'checkout on shop could not resolve pay.click and failed with target.missing: No button is named Pay',
    stepId: 'step-2',
  });
  const { stdout } = run(['diff', good, bad, '--format', 'markdown', '-o', '-']);
  for (const text of ['pay.click', 'a1b2c3d', 'e4f5a6b', sha256('<button>Order</button>').slice(0, 8)])
    expect(stdout).toContain(text);
});

async function diagnosisOf(action) {
  const trace = createTrace({ dir: folderWith(), command: 'job' });
  await trace.run(async () => action(trace)).catch(() => {});
  const [{ outcome, diagnosis }] = (await reportOf(trace.file)).runs;
  return diagnosis?.finding ?? outcome;
}
const failQuietly = (trace) => trace.step({ intent: 'first', error: new Error('caught') });

test.each([
  ['ok', failQuietly],
  ['job failed', (trace) => (failQuietly(trace), trace.step({ intent: 'second' }), fail('other'))],
  [
    'job failed at the first step',
    (trace) => (
      failQuietly(trace),
      trace.step({ intent: 'tidy' }),
      fail('wrapped', { cause: new Error('caught') })
    ),
  ],
  [
    'job failed at the inner step with TypeError',
    (trace) => trace.step({ intent: 'outer' }, () => trace.step({ intent: 'inner' }, () => null.field)),
  ],
  [
    'job failed during the wait step',
    (trace) => (trace.step({ intent: 'wait' }, () => new Promise(() => {})), fail('late')),
  ],
  ['job was stopped by a policy (policy.origin)', () => fail('no', { code: 'policy.origin' })],
  ['job failed', () => Promise.reject(undefined)],
])('tells what happened: %s', async (finding, action) => {
  expect(await diagnosisOf(action)).toBe(finding);
});

test('a killed process leaves its steps, and the one that it died in', async () => {
  const dir = folderWith();
  const { signal } = await runProgram(
    `const trace = record.createTrace({ command: 'job' });
     trace.step({ intent: 'open' });
     trace.step({ intent: 'wait' }, () => process.kill(process.pid, 'SIGKILL'));`,
    { env: { RENDER_TRACE_DIR: dir } },
  );
  expect(signal).toBe('SIGKILL');
  const { runs, sources } = await reportOf(dir);
  expect(runs[0].diagnosis.finding).toBe('job has no recorded end; the wait step began and did not finish');
  expect(runs[0].steps.map((step) => step.status)).toEqual(['unfinished', 'ok', 'unfinished']);
  expect(sources[0].problems).toMatchObject([{ code: 'missing-end' }]);
});

test('no line of a trace that never ended gives a finished status as its last', async () => {
  const trace = createTrace({ dir: folderWith(), command: 'job' });
  trace.step({ intent: 'open' }, () => {});
  trace.step({ intent: 'pay', error: 'declined' });
  const statuses = linesOf(trace.file).map(({ steps }) => steps.at(-1)?.status);
  expect(statuses).toEqual([undefined, 'started', 'running', 'running']);
  const [{ outcome, steps }] = (await reportOf(trace.file)).runs;
  expect([outcome, ...steps.map(({ name }) => name)]).toEqual(['unknown', 'job', 'open', 'pay']);
});

test('a copy adds nothing, and a lost line is reported', async () => {
  const dir = checkout();
  const file = join(dir, readdirSync(dir)[0]);
  const lines = readFileSync(file, 'utf8').split('\n');
  writeFileSync(join(dir, 'all.jsonl'), lines.join('\r\n'));
  expect((await reportOf(dir)).runs.map(({ steps }) => steps.length)).toEqual([3]);
  writeFileSync(file, lines.toSpliced(2, 2).join('\n'));
  expect((await reportOf(file)).sources[0].problems).toMatchObject([{ code: 'sequence-gap', line: 3 }]);
});

test('a screenshot is in the report only with --screenshots', () => {
  const dir = folderWith();
  createTrace({ dir, command: 'job' }).run((trace) => trace.step({ intent: 'look', screenshot: PNG }));
  expect(JSON.stringify(jsonOf(dir))).not.toContain(PNG.toString('base64'));
  expect(JSON.stringify(jsonOf(dir, '--screenshots'))).toContain(PNG.toString('base64'));
});

test('an error is written without what an earlier step returned', async () => {
  const trace = createTrace({ dir: folderWith(), command: 'ask' });
  const { text } = await trace.step({ intent: 'read' }, async () => ({
    text: 'the orchard lease runs out in May',
  }));
  expect(() => trace.step({ intent: 'check' }, () => fail(`no plums in ${text}`))).toThrow(text);
  expect(readFileSync(trace.file, 'utf8')).toContain('"message":"no plums in [redacted]"');
});
