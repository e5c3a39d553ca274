import { countsIn } from '../counts.ts';
import type { Rule } from '../rule.ts';
import { tracebackIn } from '../runtimes/python.ts';

export const SYMPY: Rule[] = [
  {
    line: /^_* (?<file>\S+\.py):(?<test>test\w*)(?: _*)?$/,
    read: (_, { below }) => tracebackIn(below.before(/^_{20}/)),
  },
  {
    line: /^=* ?tests finished: (?<summary>\d+ passed.*)/,
    read: ({ summary }) => ({ tests: countsIn(summary) }),
  },
];
