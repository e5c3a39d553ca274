import type { Lines } from '../lines.ts';
import type { Parts, Reading, Rule } from '../rule.ts';

const FRAME = /^ {2}File "(?<file>[^"]+)", line (?<line>\d+)/;
const LIBRARY = /-packages[\\/]|[\\/][Ll]ib[\\/](?:python\d|unittest|importlib)|^</;
const EXCEPTION = /^(?:[\w<>]+\.)*(?<code>_?[A-Z]\w*|(?<=\.)(?:\w*error|timeout))(?:: (?<message>.*)|:?$)/;
const USUAL_NAME = /(?:Error|Exception|Warning|Interrupt|Iteration|Exit)$/;
const QUALIFIED = /^(?:[\w<>]+\.)+\w+(?::|$)|^ +raise /;
const UNINDENTED = /^\S/;
/** Python prints the cause first, and the exception that ended the program last. */
export const CHAIN =
  /^(?:E +)?(?:The above exception was the direct cause|During handling of the above exception)/;

export const PYTHON: Rule[] = [
  {
    line: FRAME,
    mayBeLogged: true,
    read(frame, { above, below }) {
      // Only a traceback's last frame has the exception below it.
      const exception = exceptionIn(below.first(12));
      // Output that the program printed meanwhile may stand between two frames.
      if (!exception || !(USUAL_NAME.test(exception.code!) || below.has(QUALIFIED))) return undefined;
      if (below.has(CHAIN)) return { file: undefined };
      return { ...withCheck(exception), ...ownFrame([...above.takeAll(FRAME), frame]) };
    },
  },
  {
    line: /^\S*python[\d.]*(?:\.exe)?: (?<message>No module named \S+|can't open file .+)/,
    check: 'not-started',
  },
];

/** The last traceback among the lines. */
export function tracebackIn(lines: Lines): Parts {
  const last = lines.afterLast(CHAIN);
  const traceback = last.from(FRAME);
  const frames = traceback.before(UNINDENTED).takeAll(FRAME);
  return { ...exceptionIn(traceback), ...ownFrame(frames) };
}

/** A message may begin on the next line, as NumPy's do. */
function exceptionIn(traceback: Lines): Parts | undefined {
  const fromException = traceback.from(UNINDENTED);
  const exception = fromException.first(1).take(EXCEPTION);
  if (!fromException.first(1).has(/^\S+:$/)) return exception;
  return (
    exception && {
      ...exception,
      ...fromException
        .first(2)
        .after(UNINDENTED)
        .take(/^(?<message>\S.*)/),
    }
  );
}

/** The innermost that is not a library's. */
export function ownFrame(frames: Parts[]): Parts {
  const { file, line } = frames.findLast((frame) => !LIBRARY.test(frame.file!)) ?? {};
  return { file, line };
}

function withCheck(exception: Parts): Reading {
  const isMissing = exception.code === 'ModuleNotFoundError' || exception.code === 'ImportError';
  return { ...exception, check: isMissing ? 'not-started' : 'failed' };
}
