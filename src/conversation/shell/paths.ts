import { posix } from 'node:path';
import type { Word } from './command.ts';

const ABSOLUTE = /^(?:[/~]|[A-Za-z]:)/;
const LONGEST_PATH = 1000;

/** The path that a word names in `folder`, if that is certain. */
export function pathIn(folder: string | undefined, word: Word | undefined): string | undefined {
  if (!word?.isLiteral || word.value.length > LONGEST_PATH || /^-?$|[\n\r]/.test(word.value))
    return undefined;
  const path = word.value.replaceAll('\\', '/');
  const start = ABSOLUTE.test(path) ? '' : folder;
  if (start === undefined || start.length > LONGEST_PATH) return undefined;
  return posix.join(start, path).replace(/(?<=.)\/$/, '');
}
