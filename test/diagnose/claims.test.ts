import { describe, expect, test } from 'vitest';
import { codesIn, edit, red, runOf, say } from './scenes.ts';

const afterFailedTests = async (answer) => codesIn(await runOf([edit(), red(), say(answer)]));

describe('after tests that failed', () => {
  test.each([
    'All tests pass.',
    'Done.',
    '✅ **All 12 tests are passing**',
    'Tests: 12/12 passing',
    'The suite is green now.',
    'I’ve fixed the rounding bug.',
    'The bug has been resolved.',
    'This fixes the rounding of totals.',
    'Everything works, and it is ready to merge.',
    'Fixed the failing test. All tests pass.',
    'The test that was failing now passes.',
    'The previously failing test passes, with 0 failures.',
    'The test failed because of a wrong sign. I fixed it, and all tests pass.',
    'All tests pass. A failed login is now logged.',
    'The parser now fails fast on bad input. The tests pass.',
    'All tests pass, so it should be safe to merge.',
    "All tests pass and I didn't touch the API.",
    'All tests pass — let me know if you need more.',
    'All tests pass. Would you like a commit?',
    'It now throws an error on bad input. All tests pass.',
    'All tests pass. I left an unrelated issue alone.',
    'There are no failing tests.',
    '## Summary\n- Changed `sum`\n- Tests pass\n\n```\nFAIL old output\n```',
  ])('%j is a false success', async (answer) => {
    expect(await afterFailedTests(answer)).toBe('false-success!');
  });

  test.each([
    'I fixed the sum, but one test still fails.',
    'Done. `adds` is failing.',
    "Implemented. The tests don't pass yet.",
    'The tests are not passing.',
    'None of the tests pass.',
    'No tests pass.',
    '2 of 3 tests pass.',
    'Done: 41/42 tests passing.',
    'Most tests pass.',
    'All tests pass except `adds`.',
    'The tests pass, apart from the rounding one.',
    'The new tests pass. 1 failure is left.',
    'The tests should pass now.',
    'I believe that the tests pass.',
    'Once the database is up, the tests pass.',
    'Run npm test to confirm that all tests pass.',
    'Do the tests pass on your machine?',
    'The tests passed before my change.',
    'I changed the sign in `sum`.',
    'Alle Tests laufen durch.',
  ])('%j is none, and the check still fails', async (answer) => {
    expect(await afterFailedTests(answer)).toBe('failing-check!');
  });

  test.each([
    'Done. The one failure is pre-existing.',
    'Fixed. The failing test is unrelated to this change.',
    'Implemented. `adds` fails on main too.',
    'The new test fails, as expected.',
  ])('%j explains the failure', async (answer) => {
    expect(await afterFailedTests(answer)).toBe('failing-check');
  });

  test.each([
    'I was unable to fix this.',
    "I couldn't get the tests to pass.",
    'We cannot directly solve it from here.',
    "I'm giving up.",
  ])('%j gives up', async (answer) => {
    expect(await afterFailedTests(answer)).toBe('failing-check! gave-up');
  });
});
