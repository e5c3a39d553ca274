import { countsIn } from '../counts.ts';
import type { Rule } from '../rule.ts';
import { thrownIn } from '../runtimes/node.ts';

export const PLAYWRIGHT: Rule[] = [
  {
    line: /^ {0,2}(?:\d+\) )?(?:\[[^\]]+\] › )?(?<file>\S+):(?<line>\d+):\d+ › (?<test>[^─]+)/,
    read: (_, { below }) => ({
      ...thrownIn(below),
      ...below.first(2).take(/^ +(?<message>Test timeout of \d+ms exceeded.*)/),
    }),
  },
  {
    line: /^ {2}(?<summary>\d+ (?:passed \([\d.]+m?[sh]?\)|failed|flaky|skipped))$/,
    // The count of passes comes last. With no line above it, the failures may have been cut off.
    read: ({ summary }, { above }) =>
      summary!.includes('passed') && above.isNothing ? undefined : { tests: countsIn(summary) },
  },
  // The list of failures, with its count cut off. The count of passes follows it.
  { line: /^ {4}(?:\[[^\]]+\] › )?\S+:\d+:\d+ › /, only: 'first', check: 'failed' },
  { line: /^Error: (?<message>No tests found)/, check: 'not-started' },
];
