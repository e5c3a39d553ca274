import { countsIn } from '../counts.ts';
import type { Rule } from '../rule.ts';
import { thrownIn, THROWN } from '../runtimes/node.ts';

export const MOCHA: Rule[] = [
  {
    line: /^ {2}\d+\) (?<test>.+)/,
    read({ test }, { below }) {
      if (!below.first(8).has(THROWN)) return undefined;
      // Each suite has a line, and the test's own ends in a colon.
      const inner = below.before(THROWN).takeAll(/^ {7,}(?<title>\S.*)/);
      const titles = [test, ...inner.map(({ title }) => title)].join(' > ');
      return titles.endsWith(':') ? { ...thrownIn(below), test: titles.slice(0, -1) } : undefined;
    },
  },
  {
    line: /^ {2}(?<summary>\d+ (?:passing \(\d+m?s?\)|failing|pending))$/,
    read: ({ summary }) => ({ tests: countsIn(summary) }),
  },
  { line: /^Error: (?<message>No test files found)/, check: 'not-started' },
];
