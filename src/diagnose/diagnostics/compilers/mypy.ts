import type { Rule } from '../rule.ts';

export const MYPY: Rule[] = [
  {
    line: /^(?<file>[^\s:]+\.pyi?):(?<line>\d+):(?:\d+:)? error: (?<message>.+?)(?: {2}\[(?<code>[a-z-]+)\])?$/,
    check: 'failed',
  },
  { line: /^Success: no issues found in \d+ source files?$/, check: 'passed' },
];
