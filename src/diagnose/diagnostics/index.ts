/* What a report may say of a command's output or a tool's result: only what a rule knows as a diagnostic. */
import { detached } from '../../input/detached.ts';
import type { RecognisedError, TestCounts } from '../../model/call.ts';
import { read, TOO_LONG } from './read.ts';
import type { Check, Reading, Rejection } from './rule.ts';

export type { Check, Rejection };

export interface Recognised {
  /** The most telling first. Not yet masked. */
  errors: RecognisedError[];
  /** The sum of the test runners' summaries. */
  tests?: TestCounts;
  /** Absent if the output does not tell, as when a compiler passes in silence. */
  check?: Check;
  rejection?: Rejection;
  /** The output less the lines that were recognised. */
  rest: string;
}

const MOST_ERRORS = 5;
const ASSERTION = /^(?:AssertionError|AssertionFailedError|ComparisonFailure)$/;

export function recognise(output: string): Recognised {
  const { readings: all, rest } = read(output);
  if (all.length === 0) return { errors: [], rest };
  const readings = withoutLogged(withoutPassed(all));
  const tests = sumOf(readings.flatMap(({ tests }) => tests ?? []));
  const check = checkOf(readings, tests);
  const rejection = readings.find((reading) => reading.rejection)?.rejection;
  return {
    errors: errorsOf(readings),
    ...(tests && { tests }),
    ...(check && { check }),
    ...(rejection && { rejection }),
    rest,
  };
}

function withoutPassed(readings: Reading[]): Reading[] {
  const failed = new Set(readings.filter(({ awaitsVerdict }) => !awaitsVerdict).map(({ test }) => test));
  return readings.filter(({ awaitsVerdict, test }) => !awaitsVerdict || failed.has(test));
}

/** An exception above a runner's summary was only logged, unless it is all that is left of a failure. */
function withoutLogged(readings: Reading[]): Reading[] {
  const summary = readings.findLastIndex(({ tests }) => tests);
  const { passed = 0, failed = 0 } = sumOf(readings.flatMap(({ tests }) => tests ?? [])) ?? {};
  const explained = new Set(readings.filter(({ test, message }) => test && message).map(({ test }) => test));
  if (passed + failed === 0 || explained.size < failed) return readings;
  return readings.filter(({ mayBeLogged }, index) => !mayBeLogged || index > summary);
}

function sumOf(summaries: TestCounts[]): TestCounts | undefined {
  if (summaries.length === 0) return undefined;
  const sum = (field: keyof TestCounts): number =>
    summaries.reduce((total, counts) => total + (counts[field] ?? 0), 0);
  const skipped = sum('skipped');
  return { passed: sum('passed'), failed: sum('failed'), ...(skipped > 0 && { skipped }) };
}

function checkOf(readings: Reading[], tests: TestCounts | undefined): Check | undefined {
  const says = (check: Check): boolean => readings.some((reading) => reading.check === check);
  // A test that passed on a retry is listed with its error too.
  const hasPassed = tests && tests.passed > 0 && tests.failed === 0;
  if (readings.some(({ test }) => test) && !hasPassed) return 'failed';
  // Runners count a file that they could not load as a failed test.
  if (says('not-started') && !tests?.passed && !says('passed')) return 'not-started';
  if (tests?.failed || says('failed')) return 'failed';
  if (tests?.passed || says('passed')) return 'passed';
  return tests && 'not-started';
}

function errorsOf(readings: Reading[]): RecognisedError[] {
  // Runners name a failed test as it runs, with its error, and again in their summary.
  const byIdentity = new Map<string, RecognisedError>();
  for (const error of readings.map(errorOf)) {
    if (Object.keys(error).length === 0) continue;
    const identity = error.test ?? JSON.stringify(error);
    const earlier = byIdentity.get(identity);
    if (!earlier?.message) byIdentity.set(identity, { ...earlier, ...error });
  }
  return [...byIdentity.values()]
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, MOST_ERRORS)
    .filter(
      ({ test, message }, index, errors) => !test || message || !isNamedIn(errors.slice(0, index), test),
    );
}

/** While it runs, a test may be named without its suite, and a suite fails with its tests. */
function isNamedIn(errors: RecognisedError[], name: string): boolean {
  return errors.some(({ test }) => test?.endsWith(` > ${name}`) || test?.startsWith(`${name}/`));
}

function errorOf(reading: Reading): RecognisedError {
  const error: RecognisedError = {};
  for (const part of ['code', 'test', 'file', 'message'] as const) {
    // A colon announces lines that are not kept.
    const text = reading[part]?.trim().replace(/:$/, '');
    if (text && !text.includes(TOO_LONG)) error[part] = detached(text);
  }
  if (error.file && Number(reading.line) > 0) error.line = Number(reading.line);
  // These names add nothing to a message, or to that of a failed test.
  if (error.message && (error.code === 'Error' || (error.test && ASSERTION.test(error.code ?? ''))))
    delete error.code;
  return error;
}

function weightOf({ test, message, file, code }: RecognisedError): number {
  if (test) return message ? 4 : 2;
  return message && (file ?? code) ? 3 : 1;
}
