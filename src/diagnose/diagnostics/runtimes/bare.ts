/* Errors with no stack. */
import type { Rule } from '../rule.ts';
import { explained } from './node.ts';

export const BARE: Rule[] = [
  { line: /^ *(?<code>(?:E|ERR)_[A-Z][A-Z_\d]{2,}): (?<message>\w+ .+)/ },
  {
    line: /^(?:Error|ERROR|error|Fatal error|FATAL): +(?!\(none\)$)(?<message>\S.*)/,
    only: 'at an end',
    mayBeLogged: true,
    read: (error, { below }) => explained(error, below),
  },
  {
    line: /^(?:\w+\.)*(?<code>[A-Z]\w*(?:Error|Exception))(?: \[\w+\])?: (?<message>.+)/,
    only: 'at an end',
    check: 'failed',
    mayBeLogged: true,
    read: (error, { below }) => explained(error, below),
  },
  { line: /^(?<code>E(?!RROR)[A-Z]{4,14}): (?<message>[a-z][a-z ]+, [a-z]+(?: '.*)?)$/, only: 'at an end' },
];
