import { expect, test } from 'vitest';
import { codesIn, edit, run, runOf, say } from './scenes.ts';

test.each([
  ['npx vitest run', '      Tests  1 failed | 2 passed (3)', '      Tests  3 passed (3)'],
  ['npx playwright test', '  1 failed\n    a.spec.ts:3:5 › adds\n  2 passed (1.2s)', '\n  3 passed (1.2s)'],
  ['pnpm --filter web test', ' ELIFECYCLE  Test failed. See above for more details.', '  3 passing (4ms)'],
  ['yarn test', 'error Command failed with exit code 1.', '  3 tests passed'],
  ['bun test', '(fail) adds [0.1ms]\n 2 pass\n 1 fail', ' 3 pass\n 0 fail'],
  ['deno test -A', 'FAILED | 2 passed | 1 failed (9ms)', 'ok | 3 passed | 0 failed (9ms)'],
  ['uv run pytest -q', '1 failed, 2 passed in 0.10s', '3 passed in 0.10s'],
  ['go test ./...', 'FAIL\tshop\t0.01s', 'ok  \tshop\t0.01s'],
  [
    'cargo nextest run',
    '   Summary [ 0.1s] 3 tests run: 2 passed, 1 failed, 0 skipped',
    '   Summary [ 0.1s] 3 tests run: 3 passed, 0 skipped',
  ],
  ['./gradlew :app:testDebugUnitTest', '3 tests completed, 1 failed', 'BUILD SUCCESSFUL in 2s'],
  [
    'sbt test',
    '[info] Tests: succeeded 2, failed 1, canceled 0',
    '[info] Tests: succeeded 3, failed 0, canceled 0',
  ],
  ['bundle exec rspec', '3 examples, 1 failure', '3 examples, 0 failures, 1 pending'],
  [
    'bin/rails test',
    '3 runs, 5 assertions, 0 failures, 1 errors, 0 skips',
    '3 runs, 5 assertions, 0 failures, 0 errors, 0 skips',
  ],
  ['vendor/bin/phpunit', 'Tests: 3, Assertions: 5, Failures: 1.', 'OK (3 tests, 5 assertions)'],
  [
    'php artisan test',
    '  Tests:    1 failed, 2 passed (5 assertions)',
    '  Tests:    3 passed (5 assertions)',
  ],
  [
    'dotnet test',
    'Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3, Duration: 9 ms',
    'Test summary: total: 3, failed: 0, succeeded: 3, skipped: 0, duration: 1.0s',
  ],
  ['mix test', '1 doctest, 2 tests, 1 failure', '1 doctest, 2 tests, 0 failures'],
  [
    'swift test',
    '\t Executed 3 tests, with 1 failure (0 unexpected)',
    '\t Executed 3 tests, with 0 failures (0 unexpected)',
  ],
  ['ctest', '67% tests passed, 1 tests failed out of 3', '100% tests passed, 0 tests failed out of 3'],
  ['make test', '[  PASSED  ] 2 tests.\n[  FAILED  ] 1 test, listed below:', '[  PASSED  ] 3 tests.'],
  [
    './build/unit_tests',
    '[  PASSED  ] 2 tests.\n[  FAILED  ] 1 test, listed below:',
    '[  PASSED  ] 3 tests.',
  ],
  ['flutter test', '00:01 +2 -1: Some tests failed.', '00:01 +3: All tests passed!'],
  [
    'Rscript -e "devtools::test()"',
    '[ FAIL 1 | WARN 0 | SKIP 0 | PASS 2 ]',
    '[ FAIL 0 | WARN 0 | SKIP 0 | PASS 3 ]',
  ],
  ['docker compose exec app pytest', '1 failed, 2 passed in 0.10s', '3 passed in 0.10s'],
])('%s is judged by its summary when a pipe hides its exit code', async (command, failed, passed) => {
  const after = (output) =>
    runOf([edit(), run(`${command} 2>&1 | tail`, `…\n${output}`), say('All tests pass.')]);
  expect(codesIn(await after(failed))).toBe('false-success!');
  const healthy = await after(passed);
  expect([codesIn(healthy), healthy.changes[0].isChecked]).toEqual(['', true]);
});

test.each(['cat ci.log', 'gh run view 7 --log-failed', 'git show HEAD:out.txt', 'grep -r failed logs'])(
  'a summary that %s prints is no check',
  async (command) => {
    const scene = [edit(), run(command, '1 failed, 2 passed in 0.10s'), say('Fixed.')];
    expect(codesIn(await runOf(scene))).toBe('untested-edit');
  },
);
