import { countsIn } from '../counts.ts';
import type { Lines } from '../lines.ts';
import type { Parts, Rule } from '../rule.ts';
import { CHAIN, ownFrame, tracebackIn } from '../runtimes/python.ts';

const END_OF_FAILURE = /^(?:-+ Captured .+ -+|=+ .+ =+)$/;
const RAISED = /^E {3,}(?:[a-z_]\w*\.)*(?<code>[A-Z][\w.]*)(?:: (?<message>.*)|:?$)/;
const ASSERTED = /^E {3,}(?<message>assert .+|fixture '\w+' not found)/;
const EXPLANATION = /^E {3,}(?<message>\S.*)/;
const FRAME = /^(?<file>[^\s:]+\.py):(?<line>\d+)(?::(?: in \S+| \w+)?)?$/;
const NOT_COLLECTED = /^ERROR collecting (?<file>.+)/;

export const PYTEST: Rule[] = [
  {
    line: /^_+ (?:ERROR at \w+ of )?(?<test>[^_ ].*) _+$/,
    read({ test = '' }, { below }) {
      const error = errorIn(below.before(END_OF_FAILURE));
      if (!error.code && !error.message) return undefined;
      const { file } = NOT_COLLECTED.exec(test)?.groups ?? {};
      return file ? { ...error, file: error.file ?? file, test: undefined, check: 'not-started' } : error;
    },
  },
  {
    line: /^(?:FAILED|ERROR) (?<file>[^\s:]+\.py)::(?<test>[^\s[]+(?:\[.*?\](?= - |$))?)(?: - (?:(?:[a-z_]\w*\.)*(?<code>[A-Z]\w*):(?: |$))?(?<message>.*))?$/,
    read: ({ test }) => ({ test: test!.replaceAll('::', '.') }),
  },
  {
    line: /^(?<file>[^\s:]+\.py)::(?<test>\S.*) (?:FAILED|ERROR)(?: +\[ *\d+%\])?$/,
    read: ({ test }) => ({ test: test!.replaceAll('::', '.') }),
  },
  // A failure whose heading was cut off, or a `conftest.py` that could not be loaded.
  ...[RAISED, ASSERTED].map((line): Rule => ({
    line,
    check: 'failed',
    mayBeLogged: true,
    read: (_, { above, below }) =>
      above.last(1).has(/^E\b/)
        ? undefined
        : ownFrame([...above.last(4).takeAll(FRAME), ...below.before(/^_+ |^=/).takeAll(FRAME)]),
  })),
  {
    line: /^(?:=+ )?(?<summary>no tests ran|\d+ (?:passed|failed|errors?|skipped|deselected|xfailed|xpassed|warnings?)(?:, \d+ [a-z ]+)*) in [\d.]+ ?s/,
    read({ summary }, { above }) {
      const isAborted = above.last(2).has(/^!+ Interrupted: \d+ errors? during collection/);
      return isAborted ? { check: 'not-started' } : { tests: countsIn(summary) };
    },
  },
  {
    line: /^ERROR: (?<message>(?:file or directory not found|file not found|not found): .+)/,
    check: 'not-started',
  },
  {
    line: /^ERROR: (?:usage: \S+ \[options\]|while parsing the following warning configuration)/,
    check: 'not-started',
  },
  { line: /^ImportError while loading conftest /, check: 'not-started' },
];

function errorIn(failure: Lines): Parts {
  const last = failure.afterLast(CHAIN);
  if (!last.has(EXPLANATION)) return tracebackIn(failure);
  // The message of a syntax error comes after its source line.
  const opening = last.has(/^E +File "/) ? last : last.from(EXPLANATION).first(1);
  const error = opening.take(RAISED) ?? opening.take(EXPLANATION);
  failure.takeAll(RAISED);
  const message = error?.message ?? last.after(RAISED).first(1).take(EXPLANATION)?.message;
  return { ...error, message, ...ownFrame(last.takeAll(FRAME)) };
}
