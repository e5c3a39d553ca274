import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { requireRoomToParse } from '../../input/heap.ts';
import { LIMITS } from '../../input/limits.ts';
import { readInput } from '../../input/read-input.ts';
import { systemReason } from '../../input/system-error.ts';
import { LimitError, UnusableFileError } from '../../input/unusable.ts';
import { formatBytes } from '../../common/units.ts';
import { parseJunit } from './junit.ts';
import type { TestResult } from './test-result.ts';

export async function readResults(path: string): Promise<TestResult[]> {
  const bytes = await readBytes(path);
  // The text, and what the parser copies from it, at up to two bytes a character.
  requireRoomToParse(4 * bytes.length);
  const folder = realpathSync(dirname(resolve(path)));
  return parseJunit(new TextDecoder().decode(bytes)).map((test) => ({ ...test, folder }));
}

async function readBytes(path: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  try {
    await readInput(path, (bytes) => {
      if ((size += bytes.length) > LIMITS.resultsBytes) throw tooLarge();
      pieces.push(Buffer.from(bytes));
    });
  } catch (error) {
    throw error instanceof UnusableFileError
      ? error
      : new UnusableFileError(`${systemReason(error)}; name the JUnit XML file that the test runner wrote`);
  }
  return Buffer.concat(pieces);
}

function tooLarge(): LimitError {
  return new LimitError(
    `it is larger than the limit of ${formatBytes(LIMITS.resultsBytes)}; have the test runner leave out the tests' output`,
  );
}
