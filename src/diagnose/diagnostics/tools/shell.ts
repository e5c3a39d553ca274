/* The shell, and programs that complain as coreutils do: their name, a colon, and the cause. */
import type { Rule } from '../rule.ts';

const SHELL_NAME = String.raw`^(?:\S*\/)?-?(?:(?:ba|z|da|k)?sh|[^\s/]+\.sh|\(eval\)):(?: (?:-c|eval):)?(?: line \d+:| ?\d+:)? `;
/** The C library's words for the errors of a system call. */
const SYSTEM_ERROR =
  'No such file or directory|Permission denied|(?:Is|Not) a directory|File exists|Directory not empty|Operation not permitted|No space left on device|Read-only file system|Argument list too long|Too many open files|Address already in use|Connection refused|No such process|Device or resource busy|Exec format error';
const UTILITY =
  'awk|cat|cd|chmod|chown|cp|cut|date|diff|find|grep|head|jq|kill|ln|ls|mkdir|mv|patch|rg|rm|rmdir|sed|sort|tail|tar|timeout|touch|tr|unzip|wc|xargs';

export const SHELL: Rule[] = [
  {
    line: new RegExp(
      String.raw`${SHELL_NAME}(?<message>\S+: (?:command )?not found|command not found: \S+)$`,
    ),
    check: 'not-started',
  },
  {
    line: new RegExp(
      String.raw`${SHELL_NAME}(?<message>(?!cd:)\S+: (?:No such file or directory|Permission denied))$`,
    ),
    check: 'not-started',
  },
  {
    line: new RegExp(
      String.raw`${SHELL_NAME}(?<message>[Ss]yntax error.*|unexpected EOF while .+|parse error near .+|\S+: unbound variable|no matches found: \S+|(?:cd: )?(?:no such file or directory|permission denied): \S+|cd: can't cd to \S+|.+: (?:${SYSTEM_ERROR}))$`,
    ),
  },
  {
    line: new RegExp(
      String.raw`^(?<message>[a-z/][\w./-]*: (?:.+: )?(?:${SYSTEM_ERROR}))(?: \(os error \d+\)\.?)?$`,
    ),
  },
  {
    line: new RegExp(
      String.raw`^(?<message>(?:${UTILITY}): (?:(?:invalid|illegal|unrecognized|unknown|missing|extra) (?:option|operand|predicate|argument|file|destination).*|-e expression #\d+, char \d+: .+|Unmatched .+|Invalid .+|(?:parse |syntax )?error\b.*))`,
    ),
  },
  // How argparse and its like refuse their arguments.
  {
    line: /^(?<message>[\w.-]+(?: [a-z-]+)?: error: (?:unrecognized arguments|argument |the following arguments|no such option|no input files).*)/,
    check: 'not-started',
  },
  {
    line: /^(?:\S+: line \d+: +\d+ )?(?<message>Segmentation fault|Bus error|Aborted(?= +\(core)|Killed(?= {2}|$))(?:$| +\(core dumped\)| {2}|: \d+$)/,
    check: 'failed',
  },
  { line: /^(?<message>Hunk #\d+ FAILED at \d+)\.$/ },
];
