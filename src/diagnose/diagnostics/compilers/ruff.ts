/* Ruff, and flake8 and Pylint, which print as its concise style does. */
import type { Rule } from '../rule.ts';

export const RUFF: Rule[] = [
  {
    line: /^(?<file>\S+\.pyi?):(?<line>\d+):\d+: (?<code>[A-Z]{1,5}\d{3,4}|SyntaxError|invalid-syntax):? (?:\[\*\] )?(?<message>.+)/,
    check: 'failed',
  },
  {
    line: /^(?<code>[A-Z]{1,5}\d{3,4}|invalid-syntax):? (?:\[\*\] )?(?<message>.+)/,
    check: 'failed',
    read: (_, { below }) => below.first(1).take(/^ *--> (?<file>\S+):(?<line>\d+):\d+$/),
  },
  { line: /^All checks passed!$/, check: 'passed' },
];
