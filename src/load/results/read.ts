import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { requireRoomToParse } from '../../input/heap.ts';
import { UnusableFileError } from '../../input/unusable.ts';
import { parseJunit } from './junit.ts';
import type { TestResult, Timing } from './test-result.ts';

const DECLARED_ENCODING = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]{1,40})["']/;
const LONGEST_DECLARATION = 200;

export function parseResults(bytes: Buffer, folder: string, timing?: Timing): TestResult[] {
  // The text, and what the parser copies from it, at up to two bytes a character.
  requireRoomToParse(4 * bytes.length);
  return parseJunit(decode(bytes), timing).map((test) => ({ ...test, folder }));
}

/** A byte-order mark overrules the declaration. One of UTF-16 that can be read as ASCII is wrong. */
function decode(bytes: Buffer): string {
  const declared = DECLARED_ENCODING.exec(bytes.toString('latin1', 0, LONGEST_DECLARATION))?.[1] ?? 'utf-8';
  const encoding = normalizeEncoding(declared);
  if (!encoding)
    throw new UnusableFileError(`it declares the unknown encoding ${declared}; save it as UTF-8`, 1);
  return legacyHookDecode(bytes, encoding.startsWith('utf-16') ? 'utf-8' : encoding);
}
