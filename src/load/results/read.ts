import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { LIMITS } from '../../input/limits.ts';
import { systemReason } from '../../input/system-error.ts';
import { UnusableFileError } from '../../input/unusable.ts';
import { formatBytes } from '../../model/units.ts';
import { parseJunit } from './junit.ts';
import type { TestResult } from './test-result.ts';

export function readResults(path: string): TestResult[] {
  const bytes = readBytes(path);
  // Windows PowerShell redirects output as UTF-16.
  const xml = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  const folder = realpathSync(dirname(resolve(path)));
  return parseJunit(xml).map((test) => ({ ...test, folder }));
}

function readBytes(path: string): Buffer {
  try {
    if (statSync(path).size <= LIMITS.resultsBytes) return readFileSync(path);
  } catch (error) {
    throw new UnusableFileError(systemReason(error));
  }
  throw new UnusableFileError(`it is larger than the limit of ${formatBytes(LIMITS.resultsBytes)}`);
}
