/* `go test` gives no counts, only a verdict for each package. */
import type { Lines } from '../lines.ts';
import type { Parts, Rule } from '../rule.ts';

const LOGGED = /^ +(?<file>\S+\.go):(?<line>\d+):(?: (?<message>.*))?$/;
const PANIC = /^panic: (?<message>.+?)(?: \[recovered.*\])?$/;
const OWN_FRAME = /^\t(?!\S*\/src\/(?:runtime|testing)\/)(?<file>\S+\.go):(?<line>\d+)/;
const NEXT_TEST = /^ *(?:=== |--- )|^(?:FAIL|PASS|ok)\b/;

export const GO: Rule[] = [
  {
    line: /^ *--- FAIL: (?<test>\S+) \([\d.]+s\)$/,
    read: (_, { below }) => errorIn(below.before(NEXT_TEST)),
  },
  {
    // With `-v`, what a test logs comes before it is known to fail.
    line: /^=== (?:RUN|CONT|NAME) +(?<test>\S+)$/,
    read: (_, { below }) => ({ ...errorIn(below.before(NEXT_TEST)), awaitsVerdict: true }),
  },
  {
    line: PANIC,
    check: 'failed',
    read: (_, { below }) =>
      below.first(6).has(/^goroutine \d/) ? { code: 'panic', ...below.take(OWN_FRAME) } : undefined,
  },
  {
    line: /^(?:vet: )?(?<file>\S+\.go):(?<line>\d+):\d+: (?<message>.+)/,
    check: 'failed',
    // A search prints the same, but no heading of a package.
    read: (_, { above }) => (above.last(2).has(/^# \S/) || !above.has(/^/) ? {} : undefined),
  },
  { line: /^ok +\t\S+\t(?:[\d.]+s|\(cached\))(?! \[no tests to run)/, check: 'passed' },
  { line: /^FAIL\t\S+(?:\t[\d.]+s| \[build failed\])$/, check: 'failed' },
  { line: /^FAIL\t\S+ \[setup failed\]$/, check: 'not-started' },
  { line: /^go: (?<message>(?:go\.mod file not found|cannot find main module)[^;,]*)/, check: 'not-started' },
];

/** `t.Error` prints as `t.Log` does, so only the last entry is taken. Testify names its error below. */
function errorIn(lines: Lines): Parts {
  if (lines.has(PANIC)) return { code: 'panic', ...lines.take(PANIC), ...lines.take(OWN_FRAME) };
  const entry = lines.takeLast(LOGGED);
  const below = lines.afterLast(LOGGED);
  const [error, expected, actual] = ['Error:', 'expected:', 'actual +:'].map(
    (label) => below.take(new RegExp(`^\\s+${label}\\s+(?<value>\\S.*)`))?.value,
  );
  return {
    ...entry,
    message: entry?.message ?? (expected && actual ? `expected ${expected}, got ${actual}` : error),
  };
}
