import { countsIn, countsOfTotal } from '../counts.ts';
import type { Rule } from '../rule.ts';
import { exceptionIn } from '../runtimes/java.ts';

export const GRADLE: Rule[] = [
  { line: /^(?<test>[\w.$]+ > .+) FAILED$/, read: (_, { below }) => exceptionIn(below.before(/^\S/)) },
  {
    line: /^(?<total>\d+) tests? completed, (?<summary>\d+ failed.*)/,
    read({ total, summary }) {
      const { failed, skipped = 0 } = countsIn(summary);
      return { tests: countsOfTotal(Number(total), failed, skipped) };
    },
  },
  { line: /^e: (?:file:\/\/)?(?<file>\S+\.kts?):(?<line>\d+):\d+ (?<message>.+)/, check: 'failed' },
  { line: /^\* What went wrong:$/, read: (_, { below }) => below.first(1).take(/^(?<message>.+)/) },
  { line: /^BUILD SUCCESSFUL in \d/, check: 'passed' },
  { line: /^BUILD FAILED in \d/, check: 'failed' },
];
