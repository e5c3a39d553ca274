import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { recognise } from '../../src/diagnose/diagnostics/index.ts';
import { describeError } from '../../src/output/wording/errors.ts';

const OUTPUTS = join(import.meta.dirname, 'outputs');
const NAMES = readdirSync(OUTPUTS).sort();
const outputOf = (name) => readFileSync(join(OUTPUTS, name), 'utf8');
const worded = (output) => recognise(output).errors.map(describeError);

describe('what real tools printed', () => {
  test('is read', async () => {
    const readings = NAMES.map((name) => {
      const { check, tests } = recognise(outputOf(name));
      const heading = [`${name}: ${check}`, JSON.stringify(tests)].filter(Boolean).join(' ');
      return [heading, ...worded(outputOf(name))].join('\n  ');
    });
    await expect(`${readings.join('\n')}\n`).toMatchFileSnapshot('__snapshots__/diagnostics.txt');
  });

  test.each(NAMES)('%s reads alike in colour and with CRLF', (name) => {
    const output = outputOf(name);
    expect(recognise(output.replace(/^.+/gm, '\x1b[31m$&\x1b[0m').replaceAll('\n', '\r\n'))).toEqual(
      recognise(output),
    );
  });

  test.each(NAMES)('%s, cut anywhere, is never a pass and gives no source line', (name) => {
    const lines = outputOf(name).trimEnd().split('\n');
    // Playwright's last line alone counts only the passes.
    for (let start = 0; start < lines.length - 1; start++) {
      const tail = lines.slice(start).join('\n');
      expect(recognise(tail).check, tail).not.toBe('passed');
      expect(worded(tail).join('\n')).not.toMatch(/=>|def \w|null\.x|assertEqual/);
    }
  });

  test.each([
    [
      'node-tap.txt',
      "  failureType: 'testCodeFailure'\n  error: |-",
      'expected 5, got 6 (/shop/nt/sum.test.js:2)',
    ],
    ['jest.txt', '    expect(received).toBe', 'expected 5, got 6 (jt/sum.test.js:1)'],
    ['pytest-short.txt', 'test_cart.py:2: in', "test_key[a - b]: KeyError: 'price'"],
  ])('%s keeps its error when `tail` has cut the heading', (name, from, error) => {
    const output = outputOf(name);
    const tail = output.slice(output.indexOf(from)).replace(/^(?:# Subtest: passes| {2}● cart)[^]*/m, '');
    expect(worded(tail).join('\n')).toContain(error);
  });
});

test.each([
  ["a.ts(3,7): error TS2322: Type 'string' is no number.", "TS2322: Type 'string' is no number. (a.ts:3)"],
  ["a.ts:3:7 - error TS2304: Cannot find name 'x'.", "TS2304: Cannot find name 'x'. (a.ts:3)"],
  [
    'CartTest > adds() FAILED\n    org.opentest4j.AssertionFailedError at CartTest.java:7',
    'CartTest > adds(): AssertionFailedError (CartTest.java:7)',
  ],
  ['[ERROR]   CartTest.adds:7 expected: <5> but was: <6>', 'CartTest.adds: expected: <5> but was: <6>'],
  [
    '____ shop/tests/test_cart.py:test_sum ____\nTraceback (most recent call last):\n  File "t.py", line 4, in test_sum\n    assert x\nAssertionError',
    'test_sum: AssertionError (t.py:4)',
  ],
  [
    '  File "a.py", line 1, in f\nKeyError: 1\n\nDuring handling of the above exception, another exception occurred:\n\n  File "a.py", line 3, in f\n  File "/v/site-packages/b.py", line 9, in g\n    raise Gone(x)\nb.Gone: no port',
    'Gone: no port (a.py:3)',
  ],
  [
    '  File "a.py", line 1\n    text = "private\n           ^\nSyntaxError: unterminated string',
    'SyntaxError: unterminated string (a.py:1)',
  ],
  ['PLAN=private\ncat: missing: No such file or directory\nmore', 'cat: missing: No such file or directory'],
  ['/bin/bash: line 1: frob: command not found', 'frob: command not found'],
  ['zsh:1: command not found: frob', 'command not found: frob'],
  ["frob : The term 'frob' is not recognized as the name of a cmdlet", "The term 'frob' is not recognized"],
  ['error: could not apply 1a2b3c4... private subject', 'could not apply 1a2b3c4'],
  ['CONFLICT (content): Merge conflict in a.js', 'CONFLICT: Merge conflict in a.js'],
  ['npm error code E404\nnpm error 404 Not Found - GET /frob', 'E404: Not Found - GET /frob'],
  [
    'Collecting frob\nERROR: No matching distribution found for frob\ndone',
    'No matching distribution found for frob',
  ],
  ['curl: (7) Failed to connect', 'curl: (7) Failed to connect'],
  ['BEGIN\nERROR:  duplicate key value\nDETAIL:  Key (name)=(private)', 'duplicate key value'],
  ['Exit code 1\nError: no such order\nprivate', 'no such order'],
])('%j', (output, error) => {
  expect(worded(output)).toEqual([error]);
});

test.each([
  [
    '<tool_use_error>String to replace not found in file.\nString: private</tool_use_error>',
    'String to replace not found in file.',
    'edit-mismatch',
  ],
  [
    'Permission to use Bash with command echo private has been denied.',
    'Permission to use Bash has been denied',
    'denied',
  ],
  [
    'Permission to use Bash with command echo private\nmore has been denied.',
    'Permission to use Bash',
    'denied',
  ],
  [
    "The user doesn't want to proceed with this tool use. They said: private",
    "The user doesn't want to proceed with this tool use.",
    'denied',
  ],
  [
    '<tool_use_error>Cancelled: parallel tool call Bash(private) errored</tool_use_error>',
    'Cancelled: parallel tool call Bash',
    undefined,
  ],
  [
    '<tool_use_error>Error: No such tool available: Frob</tool_use_error>',
    'No such tool available: Frob',
    'bad-call',
  ],
  ['<tool_use_error>A new kind of error: private</tool_use_error>', 'A new kind of error', undefined],
  [
    'apply_patch verification failed: Failed to find expected lines in a.js:\nprivate',
    'apply_patch verification failed: Failed to find expected lines in a.js',
    'edit-mismatch',
  ],
  [
    'exec_command failed: Rejected("`echo private` rejected: not here")',
    'The command was rejected: not here',
    'denied',
  ],
  [
    'Failed to edit, 0 occurrences found for old_string (private)',
    'Failed to edit, 0 occurrences found',
    'edit-mismatch',
  ],
  [
    'MCP error -32602: Invalid arguments for tool pay: [{"received":"private"}]',
    'MCP error -32602: Invalid arguments for tool pay',
    'bad-call',
  ],
  [
    "Your proposed edit has introduced new syntax error(s).\n\nERRORS:\n- F821 undefined name 'x'\n\n1:private",
    "F821: The edit was not applied: undefined name 'x'",
    'breaks-syntax',
  ],
])("an agent's %j loses its quote", (output, error, rejection) => {
  expect([worded(output), recognise(output).rejection]).toEqual([[error], rejection]);
});

test.each([
  [
    'a log',
    'started\n2026-01-01 ERROR payment failed\nERROR: card declined\nError: retrying\nTypeError: x\nstopped',
  ],
  ['source', 'try {\n  throw new Error("x");\n} catch (error) {\n  error: 1,\n}'],
  ['a diff', '--- a/x\n+++ b/x\n-Error: old\n+fatal: new\n+FAILED a.py::test_x'],
  ['a search', 'a.py:3:    raise ValueError("error: x")\nb.go:4:2: return err\nc.c:9:error: x'],
  ['a list', '  1) Buy milk\n  2) Fix the error:\n  ● Call home\n____ Notes ____\nnone'],
  ['a file that quotes an agent', 'notes\nThis command requires approval'],
])('%s is no diagnostic', (_, output) => {
  expect(recognise(output)).toEqual({ errors: [], rest: output });
});

test.each([
  ['# pass 2\n# fail 0\n# cancelled 0\n# skipped 1', 'passed', { passed: 2, failed: 0, skipped: 1 }],
  ['Error: logged\n    at a (a.js:1:1)\n      Tests  3 passed (3)', 'passed', { passed: 3, failed: 0 }],
  [
    'Ran 4 tests in 0.1s\n\nOK (skipped=1, expected failures=1)',
    'passed',
    { passed: 2, failed: 0, skipped: 2 },
  ],
  [
    '=== tests finished: 9 passed, 2 expected to fail, in 0.1 seconds ===',
    'passed',
    { passed: 9, failed: 0 },
  ],
  [
    'test result: ok. 2 passed; 0 failed; 0 ignored\ntest result: ok. 1 passed; 0 failed; 0 ignored',
    'passed',
    { passed: 3, failed: 0 },
  ],
  [
    '=== RUN   TestA\n    a_test.go:3: logged\n--- PASS: TestA (0.00s)\nok  \tshop\t0.1s',
    'passed',
    undefined,
  ],
  ['All checks passed!', 'passed', undefined],
  ['✖ 1 problem (0 errors, 1 warning)', 'passed', undefined],
  ['=== no tests ran in 0.01s ===', 'not-started', { passed: 0, failed: 0 }],
  ['Ran 0 tests in 0.000s\n\nOK', 'not-started', { passed: 0, failed: 0 }],
  ['3 tests completed, 1 failed', 'failed', { passed: 2, failed: 1 }],
  ['2 passed in 0.1s\nFound 1 error.', 'failed', { passed: 2, failed: 0 }],
])('the summary %j', (output, check, tests) => {
  const recognised = recognise(output);
  expect([recognised.check, recognised.tests, recognised.errors]).toEqual([check, tests, []]);
});

test('the rest lacks only the lines that were used', () => {
  expect(recognise('before\ncat: x: Is a directory\nafter').rest).toBe('before\nafter');
});

test('the source line that raises an error is not in the rest, where it would mask the message', () => {
  const output =
    '  File "a.py", line 1\n    raise KeyError("no such price list")\nKeyError: no such price list';
  expect(recognise(output).rest).toBe('');
});

test('of a huge output both ends are read, a few errors are kept, and the middle is in the rest', () => {
  const filler = 'some text\n'.repeat(50_000);
  const errors = Array.from({ length: 50 }, (_, line) => `a.c:${line + 1}:1: error: no\n`).join('');
  const recognised = recognise(`${errors}${filler}the middle\n${filler}1 failed in 2s`);
  expect(recognised.errors.map(({ line }) => line)).toEqual([1, 2, 3, 4, 5]);
  expect(recognised.tests).toEqual({ passed: 0, failed: 1 });
  expect(recognised.rest).toContain('the middle');
});

test('a message too long to keep is dropped whole, so that no secret in it is split', () => {
  expect(recognise(`ValueError: ${'x'.repeat(5000)}`).errors).toEqual([{ code: 'ValueError' }]);
});
