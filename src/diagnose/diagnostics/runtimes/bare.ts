/* Errors with no stack. A log or a document has such lines too, so they count only where an output begins or ends. */
import type { Around, Reading, Rule } from '../rule.ts';

export const BARE: Rule[] = [
  { line: /^(?:Error|ERROR|error|Fatal error|FATAL): +(?!\(none\)$)(?<message>\S.*)/, read: atAnEnd },
  {
    line: /^(?:\w+\.)*(?<code>[A-Z]\w*(?:Error|Exception))(?: \[\w+\])?: (?<message>.+)/,
    check: 'failed',
    read: atAnEnd,
  },
  { line: /^(?<code>E(?!RROR)[A-Z]{4,14}): (?<message>[a-z][a-z ]+, [a-z]+(?: '.*)?)$/, read: atAnEnd },
];

function atAnEnd(_: unknown, { isFirst, isLast }: Around): Reading | undefined {
  return isFirst || isLast ? {} : undefined;
}
