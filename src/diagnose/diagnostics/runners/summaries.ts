/* Runners of which only the summary is read, and the line that names a failed test. */
import type { TestCounts } from '../../../model/call.ts';
import { countsOfTotal } from '../counts.ts';
import type { Rule } from '../rule.ts';

const FAILED = /^(?:fail|error)/;
const SKIPPED = /^(?:skip|pending|ignored|incomplete|excluded)/;
const TOTAL = /^(?:total|tests?|examples?|specs?|runs?|doctests?|propert(?:y|ies))$/;

/** Reads "3 examples, 1 failure" and "Failed: 1, Passed: 2" alike. */
function countsOf(summary: string): TestCounts {
  const pattern = /^\d/.test(summary)
    ? /(?<count>\d+) (?<word>[a-z]+)/g
    : /(?<word>[a-z]+):? +(?<count>\d+)/g;
  const pairs = Array.from(summary.toLowerCase().matchAll(pattern), ({ groups }) => groups!);
  const sum = (words: RegExp): number =>
    pairs.reduce((total, { word, count }) => total + (words.test(word!) ? Number(count) : 0), 0);
  const [passed, failed, skipped] = [sum(/^(?:pass|succeeded)/), sum(FAILED), sum(SKIPPED)];
  return passed > 0 ? { passed, failed, skipped } : countsOfTotal(sum(TOTAL), failed, skipped);
}

const COUNTED: Record<string, RegExp> = {
  'RSpec, Jasmine, ExUnit and Bats':
    /^(?<summary>(?:\d+ (?:doctests?|propert(?:y|ies)), )*\d+ (?:examples?|specs?|tests?), \d+ failures?(?:, \d+ [a-z ]+)*)$/,
  Minitest: /^(?<summary>\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors.*)/,
  'PHPUnit, passing': /^OK \((?<summary>\d+ tests?), \d+ assertions?\)$/,
  PHPUnit: /^(?<summary>Tests: \d+, Assertions: \d+(?:, [\w ]+: \d+)*)\.$/,
  Pest: /^ +Tests: +(?<summary>\d+ [a-z]+(?:, \d+ [a-z]+)*) \(\d+ assertions?\)$/,
  '.NET': /^(?:(?:Passed|Failed)! +- |Test summary: )(?<summary>(?:[A-Za-z]+: +\d+, ){3}[A-Za-z]+: +\d+)/,
  Deno: /^(?:ok|FAILED) \| (?<summary>\d+ passed.*\| \d+ failed.*)/,
  nextest: /^ +Summary \[.{1,20}\] [\d/]+ tests? run: (?<summary>\d+ passed.*)/,
  sbt: /^\[info\] Tests: (?<summary>succeeded \d+, failed \d+.*)/,
  testthat: /^\[ (?<summary>FAIL \d+ \| WARN \d+ \| SKIP \d+ \| PASS \d+) \]$/,
  Bun: /^ (?<summary>\d+ (?:pass|fail|skip))$/,
  AVA: /^ {2}(?<summary>\d+ tests? (?:passed|failed))$/,
  GoogleTest: /^\[ {2}(?<summary>(?:PASSED|FAILED) {2}\] \d+) tests?(?:\.|, listed below:)$/,
};

const FAILED_TEST: Record<string, RegExp> = {
  RSpec: /^rspec (?<file>\S+):(?<line>\d+) # (?<test>.+)/,
  PHPUnit: /^\d+\) (?<test>[\w\\]+Test::\w+)/,
  '.NET': /^ {2}Failed (?<test>[\w.]+)(?:\(.*\))? \[[<\d ]+m?s\]$/,
  ExUnit: /^ +\d+\) test (?<test>.+) \([\w.]+Test\)$/,
  Bun: /^\(fail\) (?<test>.+?)(?: \[[\d.]+m?s\])?$/,
  GoogleTest: /^\[ {2}FAILED {2}\] (?<test>[\w/]+\.[\w/]+)/,
  XCTest: /^Test Case '(?<test>[^']+)' failed \(/,
  CTest: /^\s+\d+ - (?<test>\S+) \((?:Failed|SEGFAULT|Timeout)\)/,
};

export const SUMMARIES: Rule[] = [
  ...Object.values(COUNTED).map((line): Rule => ({
    line,
    read: ({ summary }) => ({ tests: countsOf(summary!.replace(/ {2}\]| tests?(?= [pf])/, '')) }),
  })),
  ...Object.values(FAILED_TEST).map((line) => ({ line })),
  {
    line: /^\d+% tests passed, (?<failed>\d+) tests failed out of (?<total>\d+)$/,
    read: ({ total, failed }) => ({ tests: countsOfTotal(Number(total), Number(failed), 0) }),
  },
  // XCTest sums up each suite and then all of them, so its counts cannot be added.
  { line: /^\s*Executed \d+ tests?, with (?:\d+ tests? skipped and )?[1-9]\d* failures?/, check: 'failed' },
  { line: /^\s*Executed [1-9]\d* tests?, with (?:\d+ tests? skipped and )?0 failures/, check: 'passed' },
  // Dart, Perl's prove and Cypress.
  {
    line: /^(?:[\d:]+ \+\d+[ ~\d-]*: Some tests failed\.|Result: FAIL| +✖ +\d+ of \d+ failed .*)$/,
    check: 'failed',
  },
  {
    line: /^(?:[\d:]+ \+\d+[ ~\d]*: All tests passed!|Result: PASS| +✔ +All specs passed!.*)$/,
    check: 'passed',
  },
];
