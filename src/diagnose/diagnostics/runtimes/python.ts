import type { Lines } from '../lines.ts';
import type { Parts, Reading, Rule } from '../rule.ts';

const FRAME = /^ {2}File "(?<file>[^"]+)", line (?<line>\d+)/;
const LIBRARY = /-packages[\\/]|[\\/][Ll]ib[\\/](?:python\d|unittest|importlib)|^</;
const EXCEPTION = /^(?:[\w<>]+\.)*(?<code>_?[A-Z]\w*|(?<=\.)(?:\w*error|timeout))(?:: (?<message>.*)|:?$)/;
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
      const exception = below.first(12).from(UNINDENTED).first(1).take(EXCEPTION);
      if (!exception) return undefined;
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
  return { ...traceback.from(UNINDENTED).first(1).take(EXCEPTION), ...ownFrame(frames) };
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
