/* Node's test runner, in its TAP and spec styles, and other producers of TAP. */
import type { Lines } from '../lines.ts';
import type { Reading, Rule } from '../rule.ts';
import { explained, thrownIn } from '../runtimes/node.ts';

/** A file that fails outside its tests is listed as a test, below its own error. */
const FILE = /^\S+\.[cm]?[jt]sx?$/;
const NEXT_IN_TAP = /^ *(?:\.\.\.$|ok \d|# )/;
const NEXT_IN_SPEC = /^ *[✔✖▶﹣ℹ] |^test at /;
const QUOTED_ERROR = /^ +(?:error|message): ['"`](?<message>.*)['"`]$/;
const EQUALITY = /^ +operator: '?(?:strictEqual|deepStrictEqual|equal|deepEqual)'?$/;
const DECLARATION = /^ +location: '(?<file>.+):(?<line>\d+):\d+'$/;

export const NODE_TEST: Rule[] = [
  {
    line: /^ *not ok \d+ (?:- )?(?<test>.+)/,
    read({ test = '' }, { below }) {
      const details = below.before(NEXT_IN_TAP);
      if (
        / # (?:TODO|SKIP)/i.test(test) ||
        details.has(/^ +failureType: 'subtestsFailed'/) ||
        FILE.test(test)
      )
        return { test: undefined };
      return { ...yamlError(details), test: test.replaceAll('\\#', '#') };
    },
  },
  {
    line: /^ *✖ (?<test>.+) \([\d.]+ms\)(?<todo> # .*)?$/,
    read({ test = '', todo }, { above, below }) {
      const details = below.before(NEXT_IN_SPEC);
      const error = thrownIn(details);
      const isSuite = !error.code && above.has(/^ *▶ /);
      if (todo || isSuite || FILE.test(test)) return { test: undefined };
      return error.code ? error : { ...details.first(1).take(/^ +'(?<message>.+)'$/) };
    },
  },
  {
    line: /^[#ℹ] pass +(?<passed>\d+)$/,
    read({ passed }, { below }) {
      const counts = below.first(4).takeAll(/^[#ℹ] (?<name>fail|cancelled|skipped|todo) +(?<count>\d+)$/);
      const sum = (...names: string[]): number =>
        counts.reduce((total, { name, count }) => total + (names.includes(name!) ? Number(count) : 0), 0);
      return {
        tests: { passed: Number(passed), failed: sum('fail', 'cancelled'), skipped: sum('skipped', 'todo') },
      };
    },
  },
  // What `| tail` leaves of a failure whose first line it cut.
  {
    line: /^ +(?:failureType: 'testCodeFailure'|code: 'ERR_ASSERTION')$/,
    check: 'failed',
    mayBeLogged: true,
    read: (_, { above, below }) =>
      above.last(40).has(/^ *not ok \d/) ? undefined : yamlError(below.before(NEXT_IN_TAP)),
  },
  { line: /^✖ failing tests:$/, check: 'failed' },
  { line: /^[#ℹ] fail +[1-9]\d*$/, check: 'failed' },
  { line: /^(?<message>Could not find '[^']+')$/, check: 'not-started' },
];

function yamlError(details: Lines): Reading {
  const stated = details.after(/^ +error: \|-?$/).take(/^ +(?<message>\S.*)/) ?? details.take(QUOTED_ERROR);
  const message =
    stated?.message ?? (details.has(EQUALITY) ? 'Expected values to be strictly equal:' : undefined);
  const code = details.take(/^ +name: '(?<code>\w+)'$/)?.code;
  return { ...explained({ code, message }, details), ...details.take(DECLARATION) };
}
