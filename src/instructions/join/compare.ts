// Compares logged text with a file as it is now.
import type { ObservedLoad } from '../../model/session.ts';
import type { InstructionFile } from '../../model/snapshot.ts';

export type SentStatus = Pick<ObservedLoad, 'status' | 'spansNotSent'>;

export function compare(file: InstructionFile | undefined, logged: string | undefined): SentStatus {
  if (file?.text === undefined || logged === undefined) return { status: 'not examined' };
  if (normalise(withoutFrontMatter(file.text)) === normalise(withoutFrontMatter(logged)))
    return { status: 'same' };
  return asChanged(file, logged);
}

/** A rule that was written after the run must not read as one that the model got. */
export function asChanged({ text = '', spans }: InstructionFile, logged: string): SentStatus {
  const sent = ` ${normalise(logged)} `;
  const lines = text.split('\n');
  const spansNotSent = spans
    .filter(({ kind }) => kind !== 'front matter' && kind !== 'comment')
    .filter(
      ({ lineStart, lineEnd }) =>
        !sent.includes(` ${normalise(lines.slice(lineStart - 1, lineEnd).join('\n'))} `),
    )
    .map(({ lineStart }) => lineStart);
  return { status: 'changed', spansNotSent };
}

/** Claude Code logs what the model got: no comments, and other white space. */
function normalise(text: string): string {
  return text
    .replace(/<!--[^]*?(?:-->|$)/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function withoutFrontMatter(text: string): string {
  return text.replace(/^\uFEFF?---[ \t]*\r?\n(?:[^]*?\n)??---[ \t]*(?:\r?\n|$)/, '');
}
