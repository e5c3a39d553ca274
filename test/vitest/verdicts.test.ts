import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { embeddedJson, output } from '../support/command.ts';
import { fixture } from '../support/files.ts';
import {
  configWith,
  filesIn,
  reportsPrinted,
  tracesPrintedWith,
  projectWith,
  reportIn,
  vitest,
} from '../support/vitest-project.ts';

const SECRET = `ghp_${'a1B2c3'.repeat(6)}`;

const EVALS = `
import { afterEach, beforeAll, beforeEach, describe, expect, test as plain } from 'vitest';
import { test, traceFixture } from 'render-trace-report/vitest';
const mark = (trace, intent, work = () => {}) => trace.step({ intent }, work);
const boom = (message) => { throw new Error(message); };
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test('passes', ({ trace }) => mark(trace, 'fine'));
test('fails', async ({ trace }) => { await mark(trace, 'before'); boom('no token ${SECRET} for acme-corp'); });
test('quotes a prompt', async ({ trace }) => {
  trace.set({ privateTexts: ['plan my trip to Lisbon'] });
  trace.step({ intent: 'ask' });
  boom('no answer to plan my trip to Lisbon');
});
test('expects an error', ({ trace }) => {
  expect(() => mark(trace, 'refuse', () => boom('no'))).toThrow(new Error('no'));
});
plain('never traced', () => boom('plain'));

let tries = 0;
test('retried', { retry: 2 }, async ({ trace }) => { await mark(trace, 'try-' + ++tries); boom('error ' + tries); });
let flakes = 0;
test('flaky', { retry: 1 }, ({ trace }) => mark(trace, 'flake-' + ++flakes, () => flakes === 1 && boom('once')));
let rounds = 0;
test('repeated', { repeats: 2 }, async ({ trace }) => { await mark(trace, 'round-' + ++rounds); if (rounds === 2) boom('second'); });

test.concurrent.for([[30], [1]])('twin', async ([ms], { trace }) => { await mark(trace, 'wait-' + ms, () => pause(ms)); boom('twin ' + ms); });
test('hangs', { timeout: 500 }, ({ trace }) => mark(trace, 'forever', () => new Promise(() => {})));
test('skips', async ({ trace, skip }) => { await mark(trace, 'unneeded'); skip(); });
test.fails('known bug', ({ trace }) => mark(trace, 'known', () => boom('expected')));
test.fails('fixed bug', ({ trace }) => mark(trace, 'works'));

describe('before', () => { beforeEach(({ trace }) => mark(trace, 'log-in', () => boom('no login'))); test('each', () => {}); });
describe('after', () => { afterEach(() => boom('no logout')); test('each', ({ trace }) => mark(trace, 'body')); });
describe('suite', () => { beforeAll(() => boom('no server')); test('unreached', () => {}); });

plain.extend({ verb: 'own' }).extend(traceFixture)('extended', async ({ trace, verb }) => { await mark(trace, verb); boom('mine'); });
`;

const rowsOf = ({ runs }) =>
  Object.fromEntries(
    runs.map(({ title, outcome, test, steps }) => [
      title,
      [outcome, test.message?.split('\n')[0], steps[1]?.name],
    ]),
  );

test('gives each test the trace and the error of the attempt that decided it', () => {
  const project = projectWith({
    'evals.test.js': EVALS,
    'vitest.config.js': configWith({ redact: ['acme-corp'] }),
  });
  const { status, stderr } = vitest(project);
  const folder = join(project, 'trace-reports');
  const report = reportIn(folder);

  expect(status).toBe(1);
  expect(rowsOf(report), stderr).toEqual({
    passes: ['ok', undefined, 'fine'],
    fails: ['failed', expect.stringMatching(/^no token \[redacted.*\] for \[redacted.*\]$/), 'before'],
    'quotes a prompt': ['failed', expect.stringMatching(/^no answer to \[redacted/), 'ask'],
    'expects an error': ['ok', undefined, 'refuse'],
    'never traced': ['failed', 'plain', undefined],
    retried: ['failed', 'error 3', 'try-3'],
    flaky: ['ok', undefined, 'flake-2'],
    repeated: ['failed', 'second', 'round-2'],
    twin: ['failed', 'twin 30', 'wait-30'],
    'twin (2)': ['failed', 'twin 1', 'wait-1'],
    hangs: ['failed', 'Test timed out in 500ms.', 'forever'],
    'fixed bug': ['failed', 'Expect test to fail', 'works'],
    'before > each': ['failed', 'no login', 'log-in'],
    'after > each': ['failed', 'no logout', 'body'],
    suite: ['failed', 'no server', undefined],
    extended: ['failed', 'mine', 'own'],
  });

  expect(report.runs.find(({ title }) => title === 'hangs').steps[1].status).toBe('unfinished');

  const traced = report.runs.filter(({ steps }) => steps.length > 0);
  expect(readdirSync(join(folder, 'traces'))).toHaveLength(traced.length);
  const pages = reportsPrinted(stderr).map(
    (path) => embeddedJson(readFileSync(join(project, path), 'utf8'))[0],
  );
  expect(pages).toEqual(
    report.runs
      .filter(({ outcome }) => outcome !== 'ok')
      .map(({ title }) => expect.stringContaining(JSON.stringify(title))),
  );

  for (const path of ['.jsonl', '.json', '.html', '.md', '.xml'].flatMap((ending) => filesIn(folder, ending)))
    expect(readFileSync(join(folder, path), 'utf8'), path).not.toMatch(
      new RegExp(`${SECRET}|acme-corp|Lisbon`),
    );

  output(['ci', 'trace-reports/traces', '--results', 'results.xml', '--out-dir', 'again'], { cwd: project });
  const ties = ({ runs }) =>
    runs
      .flatMap(({ steps, test }) => (steps[1] ? `${test?.name.replace(' (2)', '')}: ${steps[1].name}` : []))
      .sort();
  expect(ties(reportIn(join(project, 'again')))).toEqual(ties(report));
});

test('takes a file or folder of any format, and only warns of one that is missing or damaged', () => {
  const attaching = (name, path, body = '') =>
    `test('${name}', ({ trace }) => { trace.attach(${JSON.stringify(path)}); ${body} });`;
  const folder = fixture('context', 'docs-build-fails');
  const project = projectWith({
    'torn.jsonl': '{"traceVersion":1,"traceId":"0123',
    'good.test.js': `import { test } from 'render-trace-report/vitest';
      ${attaching('builds docs', folder, 'throw new Error("no docs");')}`,
    'bad.test.js': `import { test } from 'render-trace-report/vitest';
      ${attaching('missing', 'gone.jsonl')} ${attaching('damaged', 'torn.jsonl')}`,
  });

  const good = vitest(project, ['good']);
  const [run] = reportIn(join(project, 'trace-reports')).runs;
  expect(run).toMatchObject({ title: 'builds docs', diagnosis: { headline: 'Test failed: no docs' } });
  expect(run.steps.length).toBeGreaterThan(3);
  expect(tracesPrintedWith(good.stderr, 'builds docs')).toEqual([folder]);

  const bad = vitest(project, ['bad']);
  expect(bad.status).toBe(0);
  expect(bad.stderr).toMatch(/Warning: gone\.jsonl/);
  expect(bad.stderr).toMatch(/Warning: torn\.jsonl/);
});

test('tells projects apart, and reports a file that cannot be loaded and an unhandled error', () => {
  const projects = ['desktop', 'mobile'].map((name) => ({ test: { name } }));
  const project = projectWith({
    'vitest.config.js': configWith({}, { projects }),
    'broken.test.js': 'throw new Error("cannot load");',
    'shop.test.js': `import { test } from 'render-trace-report/vitest';
      test('buys', async ({ trace, task }) => {
        await trace.step({ intent: task.file.projectName }, () => new Promise((resolve) => {
          Promise.reject(new Error('stray'));
          setTimeout(resolve, 20);
        }));
        throw new Error('sold out');
      });`,
  });
  const { stderr } = vitest(project);
  const { runs } = reportIn(join(project, 'trace-reports'));
  expect(runs.map(({ test, steps }) => [test.key, test.message, steps[1]?.name]).sort()).toEqual([
    ['Unhandled error', 'stray', undefined],
    ['desktop > broken.test.js > broken.test.js', 'cannot load', undefined],
    ['desktop > shop.test.js > buys', 'sold out', 'desktop'],
    ['mobile > broken.test.js > broken.test.js', 'cannot load', undefined],
    ['mobile > shop.test.js > buys', 'sold out', 'mobile'],
  ]);
  expect(new Set(reportsPrinted(stderr)).size).toBe(5);
});

test('keeps the trace of a test whose worker died', () => {
  const project = projectWith({
    'dies.test.js': `import { test } from 'render-trace-report/vitest';
      test('dies', async ({ trace }) => {
        await trace.step({ intent: 'first' }, () => {});
        await trace.step({ intent: 'last' }, () => process.kill(process.pid, 'SIGKILL'));
      });`,
  });
  expect(vitest(project).status).toBe(1);
  const report = reportIn(join(project, 'trace-reports'));
  expect(report.outcome).toBe('failed');
  const run = report.runs.find(({ title }) => title === 'dies');
  expect(run.steps.slice(1)).toMatchObject([
    { name: 'first', status: 'ok' },
    { name: 'last', status: 'unfinished' },
  ]);
  expect(run.outcome).not.toBe('ok');
});
