/* Cargo's tests, rustc and Clippy. */
import { countsIn } from '../counts.ts';
import type { Rule } from '../rule.ts';

export const CARGO: Rule[] = [
  {
    line: /^ *thread '(?<thread>[^']+)'(?: \(\d+\))? panicked at (?<file>\S+):(?<line>\d+):\d+:$/,
    check: 'failed',
    read({ thread }, { above, below }) {
      const { message } = below.first(1).take(/^ *(?<message>\S.*)/) ?? {};
      const [left, right] = below.first(3).takeAll(/^ +(?:left|right): (?<value>.+)/);
      // A panic that a test expects, or that another thread has, is under no heading.
      const isTest = above.has(/^---- .+ stdout ----$/);
      return {
        ...(isTest ? { test: thread } : { code: 'panic', mayBeLogged: true }),
        message: right ? `${message} (left: ${left!.value}, right: ${right.value})` : message,
      };
    },
  },
  { line: /^failures:$/, read: (_, { below }) => below.first(1).take(/^ {4}(?<test>[\w:]+)$/) },
  { line: /^test (?<test>\S+) (?:- should panic )?\.\.\. FAILED$/ },
  {
    line: /^test result: (?:ok|FAILED)\. (?<summary>\d+ passed; \d+ failed; \d+ ignored)/,
    read: ({ summary }) => ({ tests: countsIn(summary) }),
  },
  {
    line: /^error(?:\[(?<code>E\d{4})\])?: (?<message>.+)/,
    check: 'failed',
    read: ({ code }, { below }) =>
      below.first(1).take(/^ *--> (?<file>\S+):(?<line>\d+):\d+$/) ?? (code ? {} : undefined),
  },
  {
    line: /^error: (?:could not compile `|test failed, to rerun |aborting due to |\d+ targets? failed)/,
    check: 'failed',
  },
  {
    line: /^error: (?<message>could not find `Cargo\.toml`|no (?:matching package|test target|such command).*)/,
    check: 'not-started',
  },
  { line: /^ +Finished (?:`(?:dev|release)` profile|dev|release) \[/, check: 'passed' },
];
