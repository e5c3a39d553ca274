// Codex logs the text of its instruction files end to end, and no paths. This names the files.
import type { InstructionFile } from '../../model/snapshot.ts';
import type { ResolvedDocument } from '../resolution.ts';
import { asChanged, type SentStatus } from './compare.ts';

const PROJECT_SEPARATOR = /(?:^|\n\n)--- project-doc ---\n\n/;
/** Codex's default budget, less what trimming can take from a text that filled it. */
const BYTES_OF_A_FULL_TEXT = 32_700;

export type Part = SentStatus & { path?: string };

/** The files of one folder, of which Codex takes one. */
export type FolderCandidates = { file: InstructionFile; predicted: ResolvedDocument }[];

interface Hit extends Part {
  start: number;
  end: number;
}

export function splitJoinedText(
  joinedText: string,
  user: FolderCandidates,
  project: readonly FolderCandidates[],
): Part[] {
  const text = joinedText.replaceAll('\r\n', '\n');
  const separator = PROJECT_SEPARATOR.exec(text);
  if (!separator) return partsOf(text.trim(), [user, ...project]);
  return [
    ...partsOf(text.slice(0, separator.index).trim(), [user]),
    ...partsOf(text.slice(separator.index + separator[0].length).trim(), project),
  ];
}

function partsOf(text: string, slots: readonly FolderCandidates[]): Part[] {
  const parts: Part[] = [];
  let position = 0;
  let missing: FolderCandidates = [];
  // Text that matches nothing, just where one file was expected, is that file as it was then.
  const explainTextUpTo = (end: number): void => {
    const unmatched = text.slice(position, end).trim();
    if (unmatched === '') return;
    const file = missing.length === 1 ? missing[0]!.file : undefined;
    parts.push(file ? { path: file.path, ...asChanged(file, unmatched) } : { status: 'not examined' });
  };

  for (const slot of slots) {
    const [hit] = slot
      .flatMap((candidate) => find(text, position, candidate) ?? [])
      .sort((a, b) => a.start - b.start || b.end - a.end);
    if (!hit) {
      missing.push(...slot.filter(({ predicted }) => predicted.active));
      continue;
    }
    const { start, end, ...part } = hit;
    explainTextUpTo(start);
    parts.push(part);
    position = end;
    missing = [];
  }
  explainTextUpTo(text.length);
  return parts;
}

function find(text: string, from: number, { file, predicted }: FolderCandidates[number]): Hit | undefined {
  const { path } = file;
  const wanted = file.text?.trim();
  if (!wanted) return undefined;
  for (let start = text.indexOf(wanted, from); start >= 0; start = text.indexOf(wanted, start + 1)) {
    const end = start + wanted.length;
    if (isBorder(text, start, -1) && isBorder(text, end - 1, 1)) return { path, status: 'same', start, end };
  }

  // The budget can end inside a character.
  const rest = text
    .slice(from)
    .replace(/\uFFFD$/, '')
    .trim();
  if (rest === '' || !wanted.startsWith(rest)) return undefined;
  const isCut = predicted.state === 'cut' || Buffer.byteLength(text) >= BYTES_OF_A_FULL_TEXT;
  return { path, ...(isCut ? { status: 'cut' } : asChanged(file, rest)), start: from, end: text.length };
}

/** Whether a blank line or the text's end lies next to this character, as between two files. */
function isBorder(text: string, index: number, direction: 1 | -1): boolean {
  let lineEnds = 0;
  for (let at = index + direction; at >= 0 && at < text.length; at += direction) {
    if (text[at] === '\n') lineEnds++;
    else if (text[at]!.trim() !== '') return lineEnds >= 2;
  }
  return true;
}
