/* What Node, execa and Python throw when a command fails holds the command line, and then its output. */
import { recognise } from '../diagnose/diagnostics/index.ts';
import type { Span } from './span.ts';

const FAILED =
  /\bCommand (?:failed(?: with exit code -?\d+)?: (.+)|'(.+)' (?:returned non-zero|timed out|died).*)|\b(?:Command|Process|Script) (?:failed|exited) with .{0,20}code -?\d+[.:]?$|^Exit code:? -?\d+$/dm;
/** Programs, subcommands, options and files: three plain words in a row may be a sentence. */
const PLAIN_START =
  /^\[?(?:'?(?:[a-z][\w:-]*|[\w@~.-]*[./][\w@./-]+)'?(?:,? |\]?$)){0,3}(?:'?(?:-[\w-]*|[\w@~.-]*[./][\w@./-]+)'?(?:,? |\]?$)){0,40}/;
/** A longer message is cut down to its diagnostics. */
const MOST_LINES = 8;

/** The arguments that may be content, and each line of output that is no diagnostic. */
export function findCommandText(message: string): Span[] {
  const match = FAILED.exec(message);
  if (!match) return [];
  const spans: Span[] = [];
  const [start, end] = match.indices![1] ?? match.indices![2] ?? [0, 0];
  const shown = start + PLAIN_START.exec(message.slice(start, end))![0].length;
  if (shown < end) spans.push({ start: shown, end, kind: 'quote' });

  const outputStart = match.index + match[0].length;
  const output = message.slice(outputStart);
  const lines = [...output.matchAll(/\S.*/g)];
  if (lines.length >= MOST_LINES) return spans;
  const unrecognised = new Set(recognise(output).rest.match(/\S.*/g));
  for (const { 0: line, index } of lines)
    if (unrecognised.has(line))
      spans.push({ start: outputStart + index, end: outputStart + index + line.length, kind: 'quote' });
  return spans;
}
