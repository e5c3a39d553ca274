import { countsIn } from '../counts.ts';
import type { Rule } from '../rule.ts';

export const PYTEST: Rule[] = [
  {
    line: /^FAILED (?<file>[^\s:]+\.py)::(?<test>.+?)(?: - (?<message>.*))?$/,
  },
  {
    line: /^(?:=+ )?(?<summary>\d+ (?:passed|failed|errors?|skipped|deselected)(?:, \d+ [a-z ]+)*) in [\d.]+ ?s/,
    read: ({ summary }) => ({ tests: countsIn(summary) }),
  },
];
