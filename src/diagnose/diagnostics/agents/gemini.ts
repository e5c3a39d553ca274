import type { Rule } from '../rule.ts';
import { notices } from './notice.ts';

export const GEMINI: Rule[] = [
  ...notices('bad-call', [
    /Tool "[\w.-]+" not found/,
    /params(?:\/\w+)* must (?:have required property '\w+'|be \w+)/,
    /File path must be absolute/,
  ]),
  ...notices('edit-mismatch', [
    /Failed to edit, (?:0 occurrences found|could not find the string to replace|[Ee]xpected \d+ occurrences? but found \d+)/,
  ]),
  ...notices('denied', [
    /Tool execution (?:for "[^"]+" )?denied by policy\.?/,
    /\[Operation Cancelled\]/,
    /Path not in workspace/,
  ]),
  ...notices(undefined, [
    /File not found(?:: \S+)?/,
    /Command was automatically cancelled because it exceeded the timeout/,
  ]),
];
