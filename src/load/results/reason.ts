/* Why a test failed. A `failure` or `error` element has a message, and a body that may hold all that the test printed. */
import { recognise } from '../../diagnose/diagnostics/index.ts';
import { describeError } from '../../output/wording/errors.ts';
import { cleanText } from '../../redact/clean.ts';

export interface Failure {
  attributes: Record<string, string | undefined>;
  text: string;
}

/** Messages that leave why to the body: a location, or words that fit any failure. */
const NO_REASON =
  /^\S{1,500}:\d+:\d+ |^(?:collection |test |assertion )?fail(?:ed|ure)\.?$|^failed on setup with "file |^thread '.{1,500} panicked at \S+$/i;
const GO_TEST = /^(?:Test|Fuzz|Benchmark|Example)/;
/** promptfoo gives only a score and the types of the assertions. */
const PROMPTFOO = /^(Score: .*)\n[^]*\nFailed assertions:\n([^]*)/;
/** How pytest and Surefire write a colour code. */
const SPELLED_COLOUR = /(?:#x1B|&(?:amp)?#27;)\[[\d;]{0,40}m/g;
const NO_MESSAGE = /^\s*$|^\s+at \S|^\s*● Test suite failed to run/;

export function reasonOf({ attributes, text }: Failure, testName: string): string | undefined {
  const message = plain(attributes.message ?? '').trim();
  const body = plain(text);
  // Converters of Go's output may leave out the lines that begin and end the test.
  if (message === 'Failed' && GO_TEST.test(testName))
    return diagnosticIn(`=== RUN ${testName}\n${body}\n--- FAIL: ${testName} (0s)`);
  const stated = NO_REASON.test(message) ? '' : message;
  const [, score, types] = (!stated && PROMPTFOO.exec(body.trim())) || [];
  if (types) return `Failed assertions: ${types.replace(/^- /gm, '').replaceAll('\n', ', ')}\n${score}`;
  const diagnostic = diagnosticIn(body, stated);
  return diagnostic ?? (stated || firstLineOf(body) || message || attributes.type || undefined);
}

/** The body's first error, if it is the stated one: others may only have been logged. */
export function diagnosticIn(body: string, stated = ''): string | undefined {
  const { errors, rest } = recognise(body.replace(/^\s*\n/, ''));
  const [first] = errors;
  if (!first?.code && !first?.message) return undefined;
  const opening = stated.split('\n', 1)[0]!;
  const isStated =
    !stated || describeError(first).includes(opening) || (body.includes(opening) && !rest.includes(opening));
  const code = first.message && first.code === 'AssertionError' ? undefined : first.code;
  return isStated ? describeError({ ...first, code, test: undefined }) : undefined;
}

function plain(text: string): string {
  return cleanText(text).replace(SPELLED_COLOUR, '');
}

/** A diff or an output follows it, unless it ends in a colon. */
function firstLineOf(text: string): string {
  const [first = '', second = ''] = text
    .split('\n')
    .filter((line) => !NO_MESSAGE.test(line))
    .map((line) => line.trim());
  return first.endsWith(':') ? `${first} ${second}`.trim() : first;
}
