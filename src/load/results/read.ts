import { requireRoomToParse } from '../../input/heap.ts';
import { decoderFor } from '../../input/text.ts';
import { parseJunit } from './junit.ts';
import type { TestResult } from './test-result.ts';

export function parseResults(bytes: Buffer, folder: string): TestResult[] {
  // The text, and what the parser copies from it, at up to two bytes a character.
  requireRoomToParse(4 * bytes.length);
  return parseJunit(decoderFor(bytes).decode(bytes)).map((test) => ({ ...test, folder }));
}
