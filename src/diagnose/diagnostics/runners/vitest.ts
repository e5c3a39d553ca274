import { countsIn } from '../counts.ts';
import type { Rule } from '../rule.ts';
import { thrownIn } from '../runtimes/node.ts';

const RULER = /^⎯/;

export const VITEST: Rule[] = [
  {
    // Without a title, it is a file that could not be loaded.
    line: /^ FAIL {2}(?:\|[^|]+\| | \S+ {2})?(?<file>\S+)(?: > (?<test>.+)| \[ .+ \])$/,
    read: ({ test }, { below }) => ({
      ...thrownIn(below.before(RULER)),
      check: test ? 'failed' : 'not-started',
    }),
  },
  { line: /^ +× (?:\S+\.[cm]?[jt]sx? > )?(?<test>.+) \d+ms$/ },
  {
    line: /^ +Tests {2}(?<summary>\d+ [a-z]+[\w |]* \(\d+\)|no tests)$/,
    read: ({ summary }) => ({ tests: countsIn(summary) }),
  },
  { line: /^ (?:Test Files {2}\d+ failed| {4}Errors {2}\d+ errors?$)/, check: 'failed' },
  { line: /^(?<message>No test files found), exiting with code/, check: 'not-started' },
];
