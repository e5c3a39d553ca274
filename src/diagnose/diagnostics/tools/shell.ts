import type { Rule } from '../rule.ts';

export const SHELL: Rule[] = [
  {
    line: /^(?:\S*\/)?(?:ba|z|da)?sh: (?:line \d+: |\d+: )?(?<message>\S+: (?:command )?not found)$/,
    check: 'not-started',
  },
  { line: /^(?<message>[\w./-]+: .+: (?:No such file or directory|Permission denied))$/ },
];
