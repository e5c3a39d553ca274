import type { Rule } from '../rule.ts';

export const ESLINT: Rule[] = [
  {
    // A file's name, with its problems below.
    line: /^(?<file>(?:\/|[A-Z]:\\|\.\/)\S+\.(?:[cm]?[jt]sx?|vue|svelte|astro))$/,
    check: 'failed',
    read(_, { below }) {
      const [first] = below
        .before(/^$/)
        .takeAll(/^ +(?<line>\d+):\d+ +error +(?<message>\S+(?: \S+)*)(?: {2,}(?<code>\S+))?$/);
      return first;
    },
  },
  {
    line: /^✖ \d+ problems? \((?<errors>\d+) errors?, /,
    read: ({ errors }) => ({ check: errors === '0' ? 'passed' : 'failed' }),
  },
  {
    line: /^(?<message>ESLint couldn't find (?:a configuration|an eslint\.config\.\S+) file)/,
    check: 'not-started',
  },
];
