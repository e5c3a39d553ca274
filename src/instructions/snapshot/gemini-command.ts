import { boundedSpans, textSpans } from './spans.ts';
import type { Stored } from './store.ts';
import { parseToml } from './syntax.ts';

const PROMPT = /^[ \t]*["']?prompt["']?[ \t]*=[ \t]*(?:"""[^]*?(?<!\\)"""|'''[^]*?'''|.*)/m;

/** Records where the `prompt` lies. Only that is sent, so no span may straddle its bounds. */
export function describeCommand({ file, lines }: Stored): void {
  const { text } = file;
  if (text === undefined) return;
  const { values, problem } = parseToml(text);
  const match = typeof Object(values).prompt === 'string' && PROMPT.exec(text);
  if (!match) {
    file.problems = [problem ?? { line: 1, message: 'The command has no prompt.' }];
    return;
  }
  const lineAt = (index: number): number => text.slice(0, index).split('\n').length;
  const [lineStart, lineEnd] = [lineAt(match.index), lineAt(match.index + match[0].length)];
  file.prompt = { lineStart, lineEnd };
  file.spans = [
    textSpans(lines, 1, lineStart - 1),
    textSpans(lines, lineStart, lineEnd),
    textSpans(lines, lineEnd + 1),
  ].flatMap(boundedSpans);
}
