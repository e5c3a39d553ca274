import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { load } from '../../src/load/load.ts';
import { parseJunit } from '../../src/load/results/junit.ts';
import { everyOutput, jsonOf, run, writeHtml } from '../support/command.ts';
import { folderWith, ROOT } from '../support/files.ts';
import { commandsTrace } from '../support/traces.ts';

const trace = (id, error?) => commandsTrace([['build'], error]).replaceAll('trace-1', id);
const suite = (...cases) =>
  `<testsuites><testsuite name="evals">${cases.join('\n')}</testsuite></testsuites>`;
const passed = (name, inner = '') => `<testcase name="${name}">${inner}</testcase>`;
const failed = (name, inner = '') => passed(name, `<failure message="wrong answer"/>${inner}`);
const naming = (value) => `<properties><property name="trace" value="${value}"/></properties>`;

async function reportOf(paths, xml, options = {}) {
  const files = Object.fromEntries(paths.map((path, index) => [`traces/${path}`, trace(`t${index}`)]));
  const folder = folderWith({ ...files, 'junit.xml': xml });
  return (await load([join(folder, 'traces')], { results: [join(folder, 'junit.xml')], ...options })).report;
}
const ties = ({ runs }) =>
  Object.fromEntries(runs.filter((run) => run.test?.trace).map((run) => [run.sources[0], run.title]));

test('a red test over a clean trace, as Vitest reports it', () => {
  const password = 'correct-horse-9-battery';
  const cwd = folderWith({
    'traces/a.jsonl': trace('a'),
    'traces/b.jsonl': trace('b'),
    'traces/survives-an-outage.jsonl': trace('c', 'E_NET: offline'),
    'shop.test.js': `describe('shop', () => {
      test('refunds <all>', async ({ annotate }) => {
        await annotate('traces/a.jsonl', 'trace');
        expect('password=${password}').toBe('refunded');
      });
      test('ships', () => console.log('[[ATTACHMENT|' + process.cwd() + '/traces/b.jsonl]]'));
      test('survives an outage', () => {});
      test('greets', () => { throw new Error('no key'); });
      test('adds up', () => {});
      test.skip('later', () => {});
    });`,
  });
  const vitest = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--globals', '--reporter=junit'];
  expect(spawnSync(process.execPath, [...vitest, '--outputFile=out/junit.xml'], { cwd }).status).toBe(1);

  const args = [join(cwd, 'traces'), '--results', join(cwd, 'out/junit.xml')];
  const report = JSON.parse(run([...args, '--format', 'json'], { cwd }).stdout);
  expect(
    report.runs.map((each) => [each.title, each.outcome, each.test.status, each.test.trace?.outcome]).sort(),
  ).toEqual([
    ['shop > greets', 'failed', 'failed', undefined],
    ['shop > refunds <all>', 'failed', 'failed', 'ok'],
    ['shop > ships', 'ok', 'passed', 'ok'],
    ['shop > survives an outage', 'failed', 'passed', 'failed'],
  ]);
  expect(report.runs.find(({ id }) => id === 'a').diagnosis.headline).toMatch(
    /^Test failed: expected 'password=\[redacted:secret#1\]/,
  );
  expect(report.untracedPasses).toEqual([{ key: 'shop.test.js > shop > adds up' }]);
  expect(everyOutput(...args)).not.toContain(password.slice(0, 12));
  expect(JSON.stringify(jsonOf(...args, '--omit-messages'))).not.toMatch(/expected|no key/);
  const { path, html } = writeHtml(...args);
  expect(writeHtml(path).html).toBe(html);
}, 60_000);

describe('JUnit XML', () => {
  test.each([
    [
      'a body with a stack',
      '<failure>Error: no\n\nExpected: 2\n    at run (/a/b.js:1:1)</failure>',
      { status: 'failed', message: 'no (/a/b.js:1)' },
    ],
    [
      'a location for a message',
      '<failure message="a.spec.ts:3:1 t"><![CDATA[Error: <no>]]></failure>',
      { message: '<no>' },
    ],
    [
      'an error with only a type',
      '<error type="NullPointerException"/>',
      { status: 'failed', message: 'NullPointerException' },
    ],
    [
      'a pass on a retry',
      '<flakyFailure message="once"><stackTrace>x</stackTrace></flakyFailure>',
      { status: 'passed' },
    ],
    [
      'a failure on every try',
      '<failure message="first"/><rerunFailure message="again"/>',
      { message: 'first' },
    ],
    [
      "Playwright's first line for a message",
      `<failure message="differs">  [web] › a.spec.ts:3:1 › t ───\n\n    Error: differs\n\n    expect(received).toBe(expected)\n\n    Expected: 2\n    Received: 3\n\n    > 3 | check();\n\n    Retry #1 ───</failure>`,
      { message: 'differs: expected 2, got 3 (a.spec.ts:3)' },
    ],
    [
      'a todo that throws',
      '<skipped type="todo"/><failure message="not yet"/>',
      { status: 'skipped', message: undefined },
    ],
    ['a skip', '<skipped message="later"/>', { status: 'skipped' }],
    [
      'a forbidden entity',
      '<system-err>&#27;[31m &amp#27; [[ATTACHMENT|a[1].json]]</system-err>',
      { traces: ['a[1].json'] },
    ],
    ['a long attribute', `<failure message="${'x'.repeat(200_000)}"/>`, { status: 'failed' }],
  ])('%s', (_, inner, expected) => {
    expect(parseJunit(suite(passed('t', inner)))).toMatchObject([expected]);
  });

  test.each([
    [
      'Go',
      'Failed',
      '=== RUN   TestPay\nprinted\n    a_test.go:3: logged\n    a_test.go:4: differs:\n        got 1\nprinted\n--- FAIL: TestPay',
      'differs (a_test.go:4)',
    ],
    ['Go, with output alone', 'Failed', 'printed\n--- FAIL: TestPay', undefined],
    ['Go, in a panic', 'Failed', '    a_test.go:3: logged\npanic: nil map\n\ngoroutine 1', 'panic: nil map'],
    [
      'testify',
      'Failed',
      '    a_test.go:3: \n        \tError Trace:\ta_test.go:3\n        \tError:   \tNot equal\n',
      'Not equal (a_test.go:3)',
    ],
    [
      'promptfoo',
      'Assertion failed',
      'Score: 0\nReason: Assertion failed\nFailed assertions:\n- contains\n- is-json',
      'Failed assertions: contains, is-json\nScore: 0',
    ],
    [
      'nextest',
      "thread 'pay' (71) panicked at a.rs:1:2",
      "thread 'pay' (71) panicked at a.rs:1:2:\nno refund\nstack backtrace:\n   0: pay",
      'panic: no refund (a.rs:1)',
    ],
    ['a pytest import', 'collection failure', "    env[key]\nE   KeyError: 'MODEL'", "KeyError: 'MODEL'"],
    [
      'a pytest fixture',
      'failed on setup with &quot;file a.py, line 2',
      "file a.py, line 2\nE       fixture 'db' not found",
      "fixture 'db' not found",
    ],
    ['Java', 'model', 'a.NoKey: model\n\tat a.B.c(B.java:1)', 'NoKey: model (B.java:1)'],
    ['Jest', '', '  ● Test suite failed to run\n\n    No module', 'No module'],
    [
      'pytest, with a diff',
      'assert 1 == 2&#10;  - row',
      'E   assert 1 == 2\nE     - row\n\na.py:3: AssertionError',
      'assert 1 == 2 (a.py:3)',
    ],
    ['a body that logged another error', 'no refund', 'TypeError: logged\n    at a (b.js:1:1)', 'no refund'],
    ['a body that goes on to print', '', 'no refund\nprinted', 'no refund'],
    ['colours', '&#x1B;[32mno&#27;[0m #x1B[1mrefund', '', 'no refund'],
    ['any runner', 'Test failed.', 'no refund', 'no refund'],
  ])('the reason from %s', (_, message, body, expected) => {
    const error = `<error message="${message}" type="a.NoKey">${body}</error>`;
    expect(parseJunit(suite(passed('TestPay', error)))[0].message).toBe(expected);
  });

  test('an attempt that pytest ran again is no pass', async () => {
    const attempts = [passed('t', naming('a.jsonl')), failed('t', naming('a.jsonl') + naming('b.jsonl'))];
    const { runs } = await reportOf(['a.jsonl', 'b.jsonl'], suite(...attempts));
    expect(runs.map((run) => run.test.status)).toEqual(['failed', 'failed']);
  });

  test("only Node's runner has its quotes unescaped twice", () => {
    const quoting = (classname) =>
      `<testcase classname="${classname}" name="&amp;quot;a"><failure message="&amp;quot;b"/></testcase>`;
    expect(parseJunit(suite(quoting('test'), quoting('html')))).toMatchObject([
      { name: '"a', message: '"b' },
      { name: '&quot;a', message: '&quot;b' },
    ]);
  });

  test('nested suites tell namesakes apart, and a suite can fail by itself', () => {
    const inner = (name) => `<testsuite name="${name}"><testcase classname="test" name="t"/></testsuite>`;
    expect(parseJunit(suite(inner('a'), inner('b'), '<error message="hook"/>'))).toMatchObject([
      { suite: 'evals > a' },
      { suite: 'evals > b' },
      { name: 'evals', status: 'failed', message: 'hook' },
    ]);
  });

  test.each([
    ['<testsuite>\n<testcase name="a">\n</testsuite>', 'junit.xml:3: it is not well-formed XML'],
    ['<testsuite>\n<testcase name="a', 'junit.xml:2: it is not well-formed XML'],
    [
      '<?xml version="1.0" encoding="runes"?><testsuite/>',
      'junit.xml:1: it declares the unknown encoding runes',
    ],
    ['<project/>', 'junit.xml:1: it is not JUnit XML'],
    ['\n', 'junit.xml: it is empty'],
  ])('%j is refused', async (xml, message) => {
    await expect(reportOf(['a.jsonl'], xml)).rejects.toThrow(message);
  });

  test('a byte-order mark and CRLF change nothing, nor does UTF-16', async () => {
    const xml = `<?xml version="1.0"?>\n${suite(passed('a', '<failure>one\ntwo</failure>'))}\n`;
    const saved = `\ufeff${xml.replaceAll('\n', '\r\n')}`;
    expect(await reportOf(['a.jsonl'], Buffer.from(saved, 'utf16le'))).toEqual(
      await reportOf(['a.jsonl'], xml),
    );
    expect(await reportOf(['a.jsonl'], saved)).toEqual(await reportOf(['a.jsonl'], xml));
  });

  test.each([
    ['ISO-8859-1', 'caf\xe9', 'café'],
    ['Shift_JIS', '\x93\xfa', '日'],
    ['UTF-16', 'caf\xc3\xa9', 'café'],
  ])('the declared encoding %s holds as far as it can', async (encoding, bytes, title) => {
    const xml = Buffer.from(`<?xml version="1.0" encoding="${encoding}"?>${suite(failed(bytes))}`, 'latin1');
    expect((await reportOf(['a.jsonl'], xml)).runs.map((run) => run.title)).toContain(title);
  });

  test('a suite that counts an error and lists none has failed, once', () => {
    const crashed = (inner) =>
      `<testsuites errors="1"><testsuite name="evals" errors="1">${inner}</testsuite></testsuites>`;
    expect(parseJunit(crashed('<system-err>printed\nImportError: no grader</system-err>'))).toMatchObject([
      { name: 'evals', status: 'failed', message: 'ImportError: no grader' },
    ]);
    expect(parseJunit(crashed(failed('t')))).toMatchObject([{ name: 't' }]);
  });

  test('the results file is never overwritten', () => {
    const cwd = folderWith({ 'a.jsonl': trace('a'), 'junit.xml': suite() });
    expect(run(['.', '--results', 'junit.xml', '-o', 'junit.xml'], { cwd }).status).toBe(2);
    expect(readFileSync(join(cwd, 'junit.xml'), 'utf8')).toBe(suite());
  });
});

describe('which trace is whose', () => {
  test.each([
    [['login'], ['login-chromium.jsonl', 'relogin.jsonl'], { 'login-chromium.jsonl': 'login' }],
    [['login'], ['login/run-1/x.jsonl', 'login-twice.jsonl'], { 'login/run-1/x.jsonl': 'login' }],
    [
      ['login', 'login twice'],
      ['login/login-twice-webkit.jsonl', 'auth-login-webkit.jsonl'],
      { 'login/login-twice-webkit.jsonl': 'login twice', 'auth-login-webkit.jsonl': 'login' },
    ],
    [['login', 'search'], ['login/search-page.jsonl', 'x.jsonl'], { 'login/search-page.jsonl': 'login' }],
    [['login', 'cart'], ['login-then-cart.jsonl'], {}],
    [['run', '2'], ['nightly-run.jsonl', 'shard-2.jsonl'], {}],
    [
      ['login', 'login twice'],
      ['login-twice.jsonl', 'Login_2.jsonl'],
      { 'login-twice.jsonl': 'login twice', 'Login_2.jsonl': 'login' },
    ],
    [
      ['test_pay[visa]', 'testSignUp'],
      ['pay-visa/events.jsonl', 'sign-up.trace.jsonl'],
      { 'pay-visa/events.jsonl': 'test_pay[visa]', 'sign-up.trace.jsonl': 'testSignUp' },
    ],
    [['a > works', 'b > works'], ['works.jsonl', 'b/works.jsonl'], { 'b/works.jsonl': 'b > works' }],
    [['case 1', 'case 10'], ['case-10.jsonl'], { 'case-10.jsonl': 'case 10' }],
    [['evals login'], ['login.jsonl'], { 'login.jsonl': 'evals login' }],
    [['cart', 'login'], ['cart/login.jsonl'], {}],
  ])('by name: %j among %j', async (names, paths, expected) => {
    expect(ties(await reportOf(paths, suite(...names.map((name) => failed(name)))))).toEqual(expected);
  });

  test.each([
    ['t1', ['two/events.jsonl']],
    ['traces/one', ['one/events.jsonl', 'one/x.jsonl']],
    ['/runner/work/two/events.jsonl', ['two/events.jsonl']],
    ['D:\\work\\traces\\one\\x.jsonl', ['one/x.jsonl']],
    ['/runner/work/three/events.jsonl', []],
    ['events.jsonl', []],
  ])('by reference: %s', async (reference, expected) => {
    const report = await reportOf(
      ['one/events.jsonl', 'two/events.jsonl', 'one/x.jsonl'],
      suite(failed('t', naming(reference))),
    );
    expect(Object.keys(ties(report)).sort()).toEqual(expected);
    expect(report.outcome).toBe('failed');
  });

  test('a lost trace does not borrow the only file of its name', async () => {
    expect(
      ties(await reportOf(['two/events.jsonl'], suite(failed('t', naming('/ci/one/events.jsonl'))))),
    ).toEqual({});
  });

  test('no failure is lost to a shared trace, a repeated name or --since', async () => {
    const xml = suite(
      passed('a', naming('t0')),
      failed('b', naming('t0')),
      failed('c', naming('t0')),
      failed('d'),
      passed('d'),
    );
    const report = await reportOf(['x.jsonl'], xml, { since: '2026-01-01' });
    expect(report.runs.map(({ title, diagnosis }) => [title, diagnosis.finding])).toEqual([
      ['b', 'Test failed'],
      ['c', 'Test failed, with no trace of its own'],
      ['d', 'Test failed, with no trace'],
    ]);
    expect(report.untracedPasses).toEqual([{ key: 'evals > a' }]);
  });

  test("a shard's failure with no trace gives way to another shard's trace of it", async () => {
    const xml = suite(failed('login'), failed('cart'));
    const folder = folderWith({
      'login.json': JSON.stringify(await reportOf(['login.jsonl'], xml)),
      'cart.json': JSON.stringify(await reportOf(['cart.jsonl'], xml)),
      'untied.json': JSON.stringify(await reportOf(['cart.jsonl'], suite())),
      'other.json': JSON.stringify(await reportOf(['cart.jsonl'], xml.replaceAll('wrong answer', 'crash'))),
      'junit.xml': xml,
    });
    const merged = async (other, options = {}) =>
      (await load([join(folder, 'login.json'), join(folder, other)], options)).report.runs
        .map(({ title, diagnosis }) => `${title}: ${diagnosis.finding}`)
        .sort();
    const both = ['cart: Test failed', 'login: Test failed'];
    expect(await merged('cart.json')).toEqual(both);
    expect(await merged('untied.json', { results: [join(folder, 'junit.xml')] })).toEqual(both);
    expect(await merged('other.json')).toHaveLength(4);
  });

  test('results tie to a stored report, and giving them again changes no run', async () => {
    const folder = folderWith({ 'junit.xml': suite(failed('login'), failed('lost'), passed('fine')) });
    const [stored, results] = [join(folder, 'report.json'), [join(folder, 'junit.xml')]];
    writeFileSync(stored, JSON.stringify(await reportOf(['login.jsonl'], suite())));
    const { report } = await load([stored], { results });
    expect(ties(report)).toEqual({ 'login.jsonl': 'login' });
    writeFileSync(stored, JSON.stringify(report));
    const again = (await load([stored], { results })).report;
    expect([again.runs, again.untracedPasses]).toEqual([report.runs, [{ key: 'evals > fine' }]]);
  });
});
