/* SWE-agent and mini-SWE-agent, and the editor tool that they share with OpenHands. */
import type { Rule } from '../rule.ts';
import { notices } from './notice.ts';

export const SWE_AGENT: Rule[] = [
  {
    line: /^Your proposed edit has introduced new syntax error/,
    rejection: 'breaks-syntax',
    read(_, { below }) {
      const [lint] = below.first(12).takeAll(/^- (?<code>[EF]\d{3}) (?<message>.+)/);
      return {
        code: lint?.code,
        message: ['The edit was not applied', lint?.message].filter(Boolean).join(': '),
      };
    },
  },
  ...notices('bad-call', [
    /Your output was not formatted correctly/,
    /Please always provide EXACTLY ONE action/,
    /Usage: (?:open|goto|create|edit|search_file|search_dir|find_file)(?= ["<[])/,
    /Invalid `\w+`(?: parameter)?|Parameter `\w+` is required/,
    /No file open\./,
  ]),
  ...notices('edit-mismatch', [/No replacement was performed/]),
  ...notices(undefined, [
    /(?:File|Directory) \S+ not found/,
    /The path \S+ does not exist/,
    /File already exists at: \S+/,
    /EXECUTION TIMED OUT/,
    /The command(?<quote> '.*') was cancelled because it took more than \d+ seconds/,
  ]),
];
