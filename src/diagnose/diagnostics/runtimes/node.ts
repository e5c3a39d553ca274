import type { Lines } from '../lines.ts';
import type { Parts, Rule } from '../rule.ts';

/** TAP prints what a test file wrote as comments. */
export const THROWN =
  /^(?:# | *)(?:Uncaught |\[cause\]: )?(?<code>(?:[A-Z]\w*)?(?:Error|Exception))(?: \[[\w ]+\])?(?:: (?<message>.*)|:?$)/;
/** V8's frames, Vitest's, and those in TAP, which have no "at". */
const OWN_FRAME =
  /^(?!.*(?:node_modules|node:|\(internal\/))#? +(?:at |❯ )?(?:[^\s(][^(]* \(?)?(?:file:\/\/)?(?<file>[^\s()]+\.\w+):(?<line>\d+):\d+\)?(?: \{)?$/;
const STACK = /^#? +(?:at|❯) \S/;
/** Node prints it above the source line of a syntax error. */
const SOURCE = /^(?:# )?(?:file:\/\/)?(?<file>(?:\/|[A-Z]:\\)\S+):(?<line>\d+)$/;
const MISSING_MODULE = /^Cannot find (?:module|package) /;
/** Node's own words for a failed comparison. Any other are the test's. */
const STOCK_COMPARISON = /^Expected values to be (?:strictly|loosely) (?:deep-)?equal:$/;
const MATCHER = /^(?<call>expect\([\w.()]+\)\.(?<matcher>[\w.]+)\(\S*\))/;
const EQUALITY = /^to(?:Be|Equal|StrictEqual)$/;

export const NODE: Rule[] = [
  {
    line: THROWN,
    mayBeLogged: true,
    read(thrown, { above, below }) {
      if (!below.first(30).has(STACK)) return undefined;
      const source = thrown.code === 'SyntaxError' ? above.last(5).take(SOURCE) : undefined;
      const check = MISSING_MODULE.test(thrown.message ?? '') ? 'not-started' : 'failed';
      return { ...explained(thrown, below), ...source, check };
    },
  },
  {
    line: /^ *(?:Error: )?(?<message>expect\((?:received|locator|page|jest\.fn\(\))\)\.[\w.]+\((?:\.{0,3}expected)?\))(?: \/\/ [\w. ]+| failed)?$/,
    check: 'failed',
    mayBeLogged: true,
    read: (failure, { below }) => explained(failure, below),
  },
];

/** The first error among the lines. */
export function thrownIn(lines: Lines): Parts {
  return explained(lines.take(THROWN) ?? {}, lines.after(THROWN));
}

/** Adds the compared values and the place, from the lines below an error's message. */
export function explained({ code, message = '' }: Parts, below: Lines): Parts {
  const compared = STOCK_COMPARISON.test(message) ? assertValues(below) : matcherValues(message, below);
  return { code, message: compared ?? message.replace(/ \/\/ [\w. ]+$/, ''), ...below.take(OWN_FRAME) };
}

function assertValues(lines: Lines): string | undefined {
  const sides = lines.first(2).take(/^[# ]*(?<actual>\S.*?) !== (?<expected>.+)$/);
  // A value of many lines opens with a bracket, or with YAML's mark of a block.
  const property = (name: string): string | undefined =>
    sides?.[name] ?? lines.take(new RegExp(`^#? +${name}: (?!\\|)(?<value>.*[^,[{+]),?$`))?.value;
  const [expected, actual] = [property('expected'), property('actual')];
  return expected && actual && `expected ${expected}, got ${actual}`;
}

/** Jest and Playwright name only the matcher in the message, and its values below. */
function matcherValues(message: string, below: Lines): string | undefined {
  const { call, matcher = '' } = MATCHER.exec(message)?.groups ?? {};
  if (!call) {
    // The test's own message comes first.
    const next = below.first(2).take(/^ *(?<message>expect\(.+)/)?.message;
    const values = next && MATCHER.test(next) && matcherValues(next, below);
    return values ? `${message}: ${values}` : undefined;
  }
  const values = below
    .first(10)
    .before(/^ *(?:[●✖]|\d+\)|Call log:)/)
    .takeAll(/^ *(?<side>Locator|Expected|Received)(?<of>[a-z ]*): +(?<value>\S.*)/);
  const [locator, expected, received] = ['Locator', 'Expected', 'Received'].map((side) =>
    values.find((each) => each.side === side),
  );
  const sides = [expected && `expected${expected.of} ${expected.value}`, received && `got ${received.value}`];
  const comparison = sides.filter(Boolean).join(', ');
  if (comparison && EQUALITY.test(matcher)) return comparison;
  return [locator ? `${call} on ${locator.value}` : call, comparison].filter(Boolean).join(': ');
}
