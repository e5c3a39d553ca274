import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { formatBytes } from '../../common/units.ts';
import { allOf, type Chunks } from '../../input/bytes.ts';
import { fileId } from '../../input/file-id.ts';
import type { InputFile } from '../../input/find-files.ts';
import { LIMITS } from '../../input/limits.ts';
import { plainFilesIn } from '../../input/packing/index.ts';
import { shownPath } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import { decoderFor } from '../../input/text.ts';
import { LimitError, UnusableFileError } from '../../input/unusable.ts';
import type { Source } from '../../model/report.ts';
import { compareText } from '../../report/order.ts';
import type { TestResult, Timing } from './test-result.ts';

export const RESULTS_OPENING = /^(?:[^{]*?[>\n])?[ \t]*<testsuites?[\s>/]/;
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

/** The file itself, or each JUnit file in an archive. */
export async function readResultsFile(file: InputFile): Promise<Results[]> {
  const found: Results[] = [];
  try {
    for await (const { file: plain, bytes, opening } of plainFilesIn(file, undefined, (name) =>
      /\.xml(?:\.gz)?$/i.test(name),
    ))
      if (!plain.isMember || RESULTS_OPENING.test(decoderFor(opening).decode(opening)))
        found.push(await resultsIn(bytes, plain, file));
  } catch (error) {
    throw error instanceof Error && 'syscall' in error
      ? new UnusableFileError(`${systemReason(error)}; ${ADVICE}`)
      : error;
  }
  if (found.length === 0) throw new UnusableFileError(`it is an archive with no JUnit XML file; ${ADVICE}`);
  return found.sort((a, b) => compareText(a.id, b.id));
}

export async function resultsIn(chunks: Chunks, file: InputFile, onDisk = file): Promise<Results> {
  const { absolutePath = resolve(onDisk.path) } = onDisk;
  const member = file.path.slice(onDisk.path.length);
  const bytes = await allOf(chunks, LIMITS.resultsBytes, tooLarge);
  // Loaded on demand: a trace alone should not pay for an XML parser.
  const { parseResults } = await import('./read.ts');
  const timing: Timing = {};
  const tests = parseResults(
    bytes,
    join(realpathSync(dirname(absolutePath)), dirname(basename(absolutePath) + member)),
    timing,
  );
  const notes = tests.length === 0 && { notes: ['It lists no test.'] };
  return {
    id: fileId(absolutePath) + member,
    tests,
    source: {
      path: basename(absolutePath) + member,
      format: 'junit',
      records: tests.length,
      damaged: 0,
      problems: [],
      ...notes,
      ...timing,
    },
  };
}

function tooLarge(): LimitError {
  return new LimitError(
    `it is larger than the limit of ${formatBytes(LIMITS.resultsBytes)}; have the test runner leave out the tests' output`,
  );
}
