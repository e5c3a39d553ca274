import type { Lines } from '../lines.ts';
import type { Parts, Rule } from '../rule.ts';

const EXCEPTION =
  /^(?:Exception in thread "[^"]*" |Caused by: | *)(?:[a-z]\w*\.)+(?<code>[A-Z][\w$]*)(?:: (?<message>.*)|:?$| at (?<file>\w+\.\w+):(?<line>\d+)$)/;
const STACK = /^\s+at \S+\(/;
const OWN_FRAME =
  /^\s+at (?!(?:app\/\/)?(?:javax?|jdk|sun|kotlin|junit|org\.(?:junit|assertj|hamcrest|testng))\.)[^\s(]+\((?<file>\w+\.\w+):(?<line>\d+)\)/;

export const JAVA: Rule[] = [
  {
    line: EXCEPTION,
    check: 'failed',
    mayBeLogged: true,
    read: (_, { below }) => (below.first(10).has(STACK) ? { ...below.take(OWN_FRAME) } : undefined),
  },
];

export function exceptionIn(lines: Lines): Parts {
  return { ...lines.take(EXCEPTION), ...lines.take(OWN_FRAME) };
}
