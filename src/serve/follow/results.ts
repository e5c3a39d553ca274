import { UnusableFileError } from '../../input/unusable.ts';
import { readResultsFile, resultsFiles } from '../../load/results/files.ts';
import type { TestResult } from '../../load/results/test-result.ts';
import type { Source } from '../../model/report.ts';
import { noteOnNamed } from './notes.ts';

export interface Results {
  tests: TestResult[];
  sources: Source[];
  notes: string[];
}

/** A test runner writes its results whole, so they are read whole. */
export async function readAllResults(paths: readonly string[]): Promise<Results> {
  const all: Results = { tests: [], sources: [], notes: [] };
  for (const { absolutePath, namedAs } of resultsFiles(paths)) {
    try {
      const { tests, source } = await readResultsFile(absolutePath);
      all.tests = all.tests.concat(tests);
      all.sources.push(source);
    } catch (error) {
      if (!(error instanceof UnusableFileError)) throw error;
      all.notes.push(noteOnNamed(namedAs, error));
    }
  }
  return all;
}
