/* gcc, clang and the linker, and javac, which prints as they do. */
import type { Rule } from '../rule.ts';

export const GCC: Rule[] = [
  {
    line: /^(?<file>(?:[A-Z]:)?[^\s:]+\.(?:[ch](?:c|h|pp|xx)?|cu|mm?|swift|java)):(?<line>\d+):(?:\d+:)? (?:fatal )?error: (?<message>.+)/,
    check: 'failed',
  },
  {
    line: /^(?:\S*ld: )?(?<file>[^\s:]+):(?:\(\S+\)|(?<line>\d+)): (?<message>(?:undefined reference to|multiple definition of) [^;]+)/,
    check: 'failed',
  },
  {
    line: /^\S*ld: (?<message>(?:cannot find|library not found for|symbol\(s\) not found) .+)/,
    check: 'failed',
  },
  { line: /^collect2: error: /, check: 'failed' },
  { line: /^g?make(?:\[\d+\])?: \*\*\* \[.+\] Error \d+$/, check: 'failed' },
  {
    line: /^g?make(?:\[\d+\])?: \*\*\* (?<message>No (?:rule to make target|targets specified) .+?)\. +Stop\.$/,
    check: 'not-started',
  },
];
