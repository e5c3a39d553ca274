import { countsIn } from '../counts.ts';
import type { Rule } from '../rule.ts';
import { explained, thrownIn, THROWN } from '../runtimes/node.ts';

const TEXT = /\S/;

export const JEST: Rule[] = [
  {
    line: /^ {2}● (?<test>.+)/,
    read({ test }, { below }) {
      // The error's first line has no sign of its own, but Jest always puts it after a blank one, and a stack below.
      const body = below.before(/^\S/);
      const opening = body.first(2).from(TEXT);
      if (test === 'Console' || body.first(1).has(TEXT) || !body.has(/^ +at \S/)) return undefined;
      const error = opening.has(THROWN)
        ? thrownIn(body)
        : explained({ ...opening.take(/^ {4}(?<message>\S.*)/) }, body.after(TEXT));
      return test === 'Test suite failed to run'
        ? { ...error, test: undefined, check: 'not-started' }
        : error;
    },
  },
  { line: /^ +✕ (?<test>.+?)(?: \(\d+ m?s\))?$/ },
  {
    line: /^Tests: +(?<summary>(?:\d+ [a-z]+, )*\d+ total)$/,
    read: ({ summary }) => ({ tests: countsIn(summary) }),
  },
  { line: /^Test Suites: \d+ failed/, check: 'failed' },
  { line: /^(?<message>No tests found), exiting with code/, check: 'not-started' },
];
