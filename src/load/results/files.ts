import { realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { formatBytes } from '../../common/units.ts';
import { allOf, type Chunks } from '../../input/bytes.ts';
import { fileId } from '../../input/file-id.ts';
import type { InputFile } from '../../input/find-files.ts';
import { LIMITS } from '../../input/limits.ts';
import { plainFilesIn } from '../../input/packing/index.ts';
import { shownPath } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import { LimitError, UnusableFileError } from '../../input/unusable.ts';
import type { Source } from '../../model/report.ts';
import type { TestResult } from './test-result.ts';

const ADVICE = 'name the JUnit XML file that the test runner wrote';

export interface Results {
  /** Equal for two paths to one file. */
  id: string;
  tests: TestResult[];
  source: Source;
}

export function resultsFiles(
  paths: readonly string[],
): (InputFile & { absolutePath: string; namedAs: string })[] {
  const files = new Map(paths.toSorted().map((namedAs) => [resolve(namedAs), namedAs]));
  return [...files].map(([absolutePath, namedAs]) => ({ path: shownPath(namedAs), absolutePath, namedAs }));
}

export async function readResultsFile(file: InputFile): Promise<Results> {
  try {
    for await (const plain of plainFilesIn(file))
      if (!plain.file.isMember) return await resultsIn(plain.bytes, file);
  } catch (error) {
    throw error instanceof Error && 'syscall' in error
      ? new UnusableFileError(`${systemReason(error)}; ${ADVICE}`)
      : error;
  }
  throw new UnusableFileError(`it is an archive; unpack it, and ${ADVICE}`);
}

export async function resultsIn(
  chunks: Chunks,
  { path, absolutePath = resolve(path) }: InputFile,
): Promise<Results> {
  const bytes = await allOf(chunks, LIMITS.resultsBytes, tooLarge);
  // Loaded on demand: a trace alone should not pay for an XML parser.
  const { parseResults } = await import('./read.ts');
  const tests = parseResults(bytes, realpathSync(dirname(absolutePath)));
  const notes = tests.length === 0 && { notes: ['It lists no test.'] };
  return {
    id: fileId(absolutePath),
    tests,
    source: {
      path: basename(absolutePath),
      format: 'junit',
      records: tests.length,
      damaged: 0,
      problems: [],
      ...notes,
    },
  };
}

function tooLarge(): LimitError {
  return new LimitError(
    `it is larger than the limit of ${formatBytes(LIMITS.resultsBytes)}; have the test runner leave out the tests' output`,
  );
}
