/* Why a test failed. Each runner puts that somewhere else in a `failure` or `error` element. */

export interface Failure {
  /** `failure` or `error`. */
  name: string;
  attributes: Record<string, string | undefined>;
  text: string;
}

const STACK_FRAME = /^\s+at \S/;
/** Attributes that leave why to the body: a location, or words that fit any failure. */
const NO_REASON = /^\S{1,500}:\d+:\d+ |^(?:collection |test |assertion )?fail(?:ed|ure)\.?$/i;
/** Playwright's body is a heading, the error, and then its source, stack, attachments and retries. */
const PLAYWRIGHT_HEADING = /^(?:\[.{1,200}\] › )?\S{1,500}:\d+:\d+ › /;
const AFTER_PLAYWRIGHT_ERROR = /^(?:(?:> +)?\d+ \||at \S|Error Context: |(?:attachment|Retry) #\d)/;
const PYTEST_NO_REASON = /^(?:collection failure|Failed)$|^failed on setup with "file /;
const PYTEST_ERROR = /^E {3}/;
const JEST_HEADING = /^● Test suite failed to run/;
const RUST_HEADING = /^thread '.{1,500} panicked at \S{1,500}:$/;
const AFTER_RUST_PANIC = /^(?:stack backtrace:|note: run with )/;
const GO_TEST = /^(?:Test|Fuzz|Benchmark|Example)/;
const GO_LOG = /^\s+\S{1,500}\.go:\d+:(?: |$)/;
const TESTIFY_ERROR = /^Error:\s+/;

export function reasonOf({ name, attributes, text }: Failure, testName: string): string | undefined {
  const { type } = attributes;
  const stated = attributes.message?.trim() ?? '';
  if (stated === 'Failed' && GO_TEST.test(testName)) return goError(text.split(/\r?\n/));
  const lines = text.trim().split(/\r?\n/);
  const error = runnersError(stated, lines);
  if (error) return error;
  // Without its class, a Java exception may be a bare key or path.
  if (name === 'error' && stated && lines[0]!.startsWith(`${type}: `) && !stated.startsWith(`${type}`))
    return `${type}: ${stated}`;
  if (stated && !NO_REASON.test(stated)) return stated;
  const body = joined(lines.filter((line) => !STACK_FRAME.test(line) && !JEST_HEADING.test(line)));
  return body || stated || type || undefined;
}

/** From a body in a known layout, whose `message` attribute has at most a part of the error. */
function runnersError(stated: string, lines: readonly string[]): string | undefined {
  const [heading = '', ...rest] = lines;
  if (PLAYWRIGHT_HEADING.test(heading)) return joined(before(trimmed(rest), AFTER_PLAYWRIGHT_ERROR));
  if (RUST_HEADING.test(heading)) return joined(before(rest, AFTER_RUST_PANIC));
  if (PYTEST_NO_REASON.test(stated))
    return joined(lines.filter((line) => PYTEST_ERROR.test(line)).map((line) => line.slice(1).trim()));
  // promptfoo gives only a score and the types of the assertions.
  const list = heading.startsWith('Score: ') ? lines.indexOf('Failed assertions:') : -1;
  if (list < 0) return undefined;
  const types = lines.slice(list + 1).map((line) => line.replace(/^- /, ''));
  return `Failed assertions: ${types.join(', ')}\n${heading}`;
}

/** The body is all that the test printed, and `t.Error` looks like `t.Log`. So only the last entry is taken. */
function goError(lines: readonly string[]): string | undefined {
  const panic = lines.find((line) => line.startsWith('panic: '));
  if (panic) return panic;
  const start = lines.findLastIndex((line) => GO_LOG.test(line));
  if (start < 0) return undefined;
  const depth = lines[start]!.search(/\S/);
  const end = lines.findIndex(
    (line, index) => index > start && (line === '' || (/\S/.test(line) && line.search(/\S/) <= depth)),
  );
  const entry = trimmed(lines.slice(start, end < 0 ? undefined : end));
  const error = entry.findIndex((line) => TESTIFY_ERROR.test(line));
  const isTestify = entry[1]?.startsWith('Error Trace:') && error > 0;
  return isTestify ? joined(entry.slice(error)).replace(TESTIFY_ERROR, 'Error: ') : joined(entry);
}

function before(lines: readonly string[], marker: RegExp): readonly string[] {
  const end = lines.findIndex((line) => marker.test(line));
  return end < 0 ? lines : lines.slice(0, end);
}

function trimmed(lines: readonly string[]): string[] {
  return lines.map((line) => line.trim());
}

function joined(lines: readonly string[]): string {
  return lines.join('\n').trim();
}
