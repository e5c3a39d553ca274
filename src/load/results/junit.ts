import sax from 'sax';
import { requireRoomForReport } from '../../input/heap.ts';
import { LIMITS } from '../../input/limits.ts';
import { parseTime } from '../../input/time.ts';
import { UnusableFileError } from '../../input/unusable.ts';
import { formatCount } from '../../common/units.ts';
import { diagnosticIn, reasonOf } from './reason.ts';
import type { TestResult, Timing } from './test-result.ts';
import { isOfEval } from './trials.ts';

const ATTACHMENT = /\[\[ATTACHMENT\|(.{1,4096}?)\]\]/g;
/** What pytest calls every suite, and Node's runner every class. */
const PLACEHOLDER_NAMES = new Set(['', 'pytest', 'test']);
const ESCAPE_ENTITIES = { '#27': '\x1b', '#x1b': '\x1b', '#x001b': '\x1b' };

const SUITES_NAMED = 8;
const ELEMENTS_PER_HEAP_CHECK = 1000;

interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  text: string;
  /** How many failures had been read when it opened. */
  failuresBefore: number;
  /** What a suite wrote to standard error. */
  errorOutput?: string;
}

/** The tests of a JUnit XML document, in its order. Their times go into `timing`. */
export function parseJunit(xml: string, timing: Timing = {}): TestResult[] {
  const tests: TestResult[] = [];
  const open: Element[] = [];
  const suites: string[] = [];
  let test: TestResult | undefined;
  let isTodo = false;
  let elements = 0;
  let failures = 0;

  const parser = sax.parser(true);
  const refuse = (reason: string): never => {
    throw new UnusableFileError(reason, parser.line + 1);
  };
  // XML forbids it, but runners write it for the colours of a message.
  parser.ENTITIES = Object.assign(Object.create(parser.ENTITIES) as typeof parser.ENTITIES, ESCAPE_ENTITIES);
  parser.onerror = ({ message }) => {
    // Runners write the control characters of a test's output as entities that XML forbids.
    if (/^Invalid character (in )?entity/.test(message)) return void parser.resume();
    // What follows a colon quotes the input.
    refuse(
      `it is not well-formed XML (${message.split(/[:.\n]/, 1)[0]!.toLowerCase()}); name the whole JUnit file that the test runner wrote`,
    );
  };
  parser.onopentag = (tag) => {
    const element: Element = {
      name: tag.name,
      attributes: (tag as sax.Tag).attributes,
      text: '',
      failuresBefore: failures,
    };
    if (open.length === 0 && !/^testsuites?$/.test(tag.name))
      refuse('it is not JUnit XML, whose root is testsuites or testsuite');
    if (open.length === LIMITS.nesting)
      refuse(
        `it is nested deeper than the limit of ${formatCount(LIMITS.nesting)} levels; flatten its suites`,
      );
    if (++elements % ELEMENTS_PER_HEAP_CHECK === 0) requireRoomForReport();
    open.push(element);
    addTimes(timing, element);
    if (tag.name === 'skipped' && element.attributes.type === 'todo') isTodo = true;
    if (tag.name === 'testsuite') suites.push(element.attributes.name ?? '');
    if (tag.name === 'testcase') tests.push((test = testOf(element.attributes, suites)));
  };
  parser.ontext = parser.oncdata = (text) => {
    const element = open.at(-1);
    if (element) element.text += text;
  };
  parser.onclosetag = () => {
    const element = open.pop()!;
    // An attempt that failed is counted by some runners, though the test passed on a retry.
    if (isFailure(element) || /^flaky/.test(element.name)) failures++;
    if (/^testsuites?$/.test(element.name)) {
      // A suite that crashed may count an error, and list none.
      if (failures === element.failuresBefore && countsFailures(element)) {
        failures++;
        const message =
          diagnosticIn(element.errorOutput ?? '') ?? 'The suite counts a failure, but lists none';
        tests.push({
          ...testOf({ name: element.attributes.name || 'Test suite' }, suites),
          status: 'failed',
          message,
        });
      }
      if (element.name === 'testsuite') suites.pop();
    } else if (element.name === 'testcase') {
      if (test && element.attributes.classname === 'test') restoreQuotes(test);
      // Node's runner lists a todo's failure, and does not count it.
      if (test && isTodo) Object.assign(test, { status: 'skipped', message: undefined });
      test = undefined;
      isTodo = false;
    } else if (test) addDetail(test, element);
    else if (element.name === 'system-err') open.at(-1)!.errorOutput = element.text;
    else if (isFailure(element)) {
      // A suite that failed outside its tests, as in a hook.
      tests.push(testOf({ name: suites.at(-1) }, suites));
      addDetail(tests.at(-1)!, element);
    }
  };
  parser.write(xml).close();
  if (elements === 0) throw new UnusableFileError('it is empty; check that the test runner finished');
  return withoutEarlierAttempts(tests);
}

function addTimes(timing: Timing, { name, attributes: { timestamp, time } }: Element): void {
  const start = timestamp === undefined ? undefined : parseTime(timestamp);
  if (start !== undefined) timing.start = Math.min(start, timing.start ?? start);
  const duration = Math.round(Number(time) * 1000);
  if (name === 'testcase' && Number.isSafeInteger(duration))
    timing.duration = (timing.duration ?? 0) + duration;
}

function testOf(attributes: Element['attributes'], suites: readonly string[]): TestResult {
  const name = attributes.name?.trim() || 'Unnamed test';
  const parts = [...suites.slice(-SUITES_NAMED), attributes.classname ?? ''].map((part) => part.trim());
  const suite = [...new Set(parts)]
    .filter((part) => part !== name && !PLACEHOLDER_NAMES.has(part))
    .join(' > ');
  return { name, ...(suite && { suite }), status: 'passed', traces: [] };
}

/** Node's runner escapes the quotes of an attribute twice. */
function restoreQuotes(test: TestResult): void {
  for (const field of ['name', 'suite', 'message'] as const) {
    const text = test[field];
    if (text) test[field] = text.replaceAll('&quot;', '"');
  }
}

/** Maven's `flakyFailure` and `rerunFailure` are other attempts, and do not decide the test. */
function isFailure({ name }: Element): boolean {
  return name === 'failure' || name === 'error';
}

function countsFailures({ attributes }: Element): boolean {
  return Number(attributes.errors) > 0 || Number(attributes.failures) > 0;
}

function addDetail(test: TestResult, element: Element): void {
  const { name, attributes, text } = element;
  if (isFailure(element)) {
    test.status = 'failed';
    test.message ??= reasonOf(element, test.name);
    if (name === 'error' && isOfEval(test)) test.isError = true;
  } else if (name === 'skipped' && test.status === 'passed') {
    test.status = 'skipped';
  } else if (name === 'property' && attributes.name === 'trace') {
    const trace = (attributes.value ?? text).trim();
    if (trace) test.traces.push(trace);
  }
  for (const [, path] of text.matchAll(ATTACHMENT)) test.traces.push(path!.trim());
}

/** pytest writes an attempt that it ran again as a pass, and repeats its traces in the next attempt. */
function withoutEarlierAttempts(tests: readonly TestResult[]): TestResult[] {
  const latest = new Map<string, TestResult>();
  const superseded = new Set<TestResult>();
  for (const test of tests.filter(({ traces }) => traces.length > 0)) {
    const key = JSON.stringify([test.suite, test.name]);
    const earlier = latest.get(key);
    if (
      earlier?.status === 'passed' &&
      earlier.traces.length < test.traces.length &&
      earlier.traces.every((trace, index) => trace === test.traces[index])
    )
      superseded.add(earlier);
    latest.set(key, test);
  }
  return tests.filter((test) => !superseded.has(test));
}
