import { countsOfTotal } from '../counts.ts';
import type { Rule } from '../rule.ts';
import { exceptionIn } from '../runtimes/java.ts';

export const MAVEN: Rule[] = [
  {
    line: /^\[ERROR\] (?:[a-z]\w*\.)*(?<test>[A-Z][\w$]*\.\S+) (?:--| ) ?Time elapsed: [\d.]+ s +<<< (?:FAILURE|ERROR)!$/,
    read: (_, { below }) => exceptionIn(below.before(/^\[[A-Z]+\]/)),
  },
  {
    line: /^\[ERROR\] {3}(?<test>[A-Z][\w$]*\.[\w$]+)(?::\d+)?(?:->\S+)?(?: » (?<code>\w+))?(?: (?<message>.+))?$/,
  },
  { line: /^\[ERROR\] (?<file>\S+\.\w+):\[(?<line>\d+),\d+\] (?<message>.+)/, check: 'failed' },
  {
    // The line of each class goes on to give its time.
    line: /^(?:\[[A-Z]+\] )?Tests run: (?<total>\d+), Failures: (?<failures>\d+), Errors: (?<errors>\d+), Skipped: (?<skipped>\d+)(?:, Flakes: \d+)?$/,
    read: ({ total, failures, errors, skipped }) => ({
      tests: countsOfTotal(Number(total), Number(failures) + Number(errors), Number(skipped)),
    }),
  },
  {
    line: /^\[ERROR\] Failed to execute goal .*(?:There are test failures|Compilation failure)/,
    check: 'failed',
  },
  {
    line: /^\[ERROR\] Failed to execute goal (?:\S+ \(\S+\) )?on project \S+: (?<message>.+?)(?: -> \[Help \d\])?$/,
    check: 'failed',
  },
  {
    line: /^\[ERROR\] (?<message>The goal you specified requires a project to execute)/,
    check: 'not-started',
  },
  { line: /^\[INFO\] BUILD SUCCESS$/, check: 'passed' },
  { line: /^\[INFO\] BUILD FAILURE$/, check: 'failed' },
];
