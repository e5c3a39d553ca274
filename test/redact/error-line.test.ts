import { expect, test } from 'vitest';
import { excerpt, headlineOf } from '../../src/redact/excerpt.ts';

const filler = Array.from({ length: 6 }, (_, index) => `line ${index}`);
const NOISE = 'Error: logged by a test that passed';

test.each([
  [
    'pytest',
    [NOISE, '=== FAILURES ===', '    print("error: skipped")', '>   assert total == 4', 'E   assert 3 == 4'],
    'assert 3 == 4',
  ],
  [
    'unittest',
    [NOISE, 'FAIL: test_total (cart.Totals.test_total)', 'AssertionError: 3 != 4'],
    'AssertionError: 3 != 4',
  ],
  [
    'a chain of Python exceptions',
    [
      "KeyError: 'port'",
      'During handling of the above exception, another exception occurred:',
      ...filler,
      'RuntimeError: no port is set',
    ],
    'RuntimeError: no port is set',
  ],
  [
    'Jest',
    ['  ● Console', NOISE, '  ● cart › total', '    the cart is empty', '  ● cart › tax', '    TypeError: x'],
    'the cart is empty',
  ],
  [
    'Jest, with a diff',
    ['  ● total', '    expect(received).toEqual(expected)', '- Expected', '+ Received', '  {', '- 1', '+ 2'],
    'expect(received).toEqual(expected)',
  ],
  [
    'Vitest',
    [NOISE, '⎯⎯⎯ Failed Tests 1 ⎯⎯⎯', ' FAIL  a.test.ts', 'TypeError: x is null'],
    'TypeError: x is null',
  ],
  ['Mocha', [NOISE, '  1 failing', '  1) total:', '     TypeError: x is null'], 'TypeError: x is null'],
  ['Playwright', [NOISE, '  1) a.spec.ts:3:1 › total', '    Error: no button'], 'Error: no button'],
  [
    "Node's runner",
    ['not ok 2 - total', '  error: |-', '    Not equal:', '    3 !== 4', "  code: 'ERR_ASSERTION'"],
    'error: Not equal: 3 !== 4',
  ],
  [
    "Node's runner, on a file that does not load",
    ['# Error: no such module', ...filler, 'not ok 1 - a.js', "  error: 'test failed'"],
    '# Error: no such module',
  ],
  [
    'cargo test',
    ['failures:', "thread 'total' panicked at src/lib.rs:2:5:", 'no items', ...filler, 'error: test failed'],
    "thread 'total' panicked at src/lib.rs:2:5: no items",
  ],
  [
    'a linker',
    ["a.c: undefined reference to `total'", ...filler, 'collect2: error: ld returned 1 exit status'],
    "a.c: undefined reference to `total'",
  ],
  ['a passing test whose name speaks of errors', ['✓ rejects invalid input', '1 failed'], '1 failed'],
  ['a code frame', ['  3 | fail("Error: x")', 'cannot open the cart'], 'cannot open the cart'],
])('the error is found in the output of %s', (_, lines, error) => {
  const kept = excerpt([...filler, ...lines, ...filler].join('\n'));
  expect(headlineOf('Failed', kept)).toBe(`Failed: ${error}`);
  expect(excerpt(kept)).toBe(kept);
});
