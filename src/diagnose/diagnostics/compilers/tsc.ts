import type { Rule } from '../rule.ts';

export const TSC: Rule[] = [
  { line: /^(?<file>[^\s:]+)\((?<line>\d+),\d+\): error (?<code>TS\d+): (?<message>.+)/, check: 'failed' },
  { line: /^(?<file>\S+):(?<line>\d+):\d+ - error (?<code>TS\d+): (?<message>.+)/, check: 'failed' },
  { line: /^error (?<code>TS\d+): (?<message>.+)/, check: 'failed' },
  { line: /^Found [1-9]\d* errors?(?:\.$| in )/, check: 'failed' },
];
