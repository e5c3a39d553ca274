import { basename, resolve } from 'node:path';
import type { InputFile } from '../../input/find-files.ts';
import { shownPath } from '../../input/paths.ts';
import type { Source } from '../../model/report.ts';
import type { TestResult } from './test-result.ts';

export function resultsFiles(paths: readonly string[]): Required<Omit<InputFile, 'root'>>[] {
  const files = new Map(paths.toSorted().map((namedAs) => [resolve(namedAs), namedAs]));
  return [...files].map(([absolutePath, namedAs]) => ({ path: shownPath(namedAs), absolutePath, namedAs }));
}

export async function readResultsFile(
  absolutePath: string,
): Promise<{ tests: TestResult[]; source: Source }> {
  // Loaded on demand: a trace alone should not pay for an XML parser.
  const { readResults } = await import('./read.ts');
  const tests = await readResults(absolutePath);
  const notes = tests.length === 0 && { notes: ['It lists no test.'] };
  const path = basename(absolutePath);
  return {
    tests,
    source: { path, format: 'junit', records: tests.length, damaged: 0, problems: [], ...notes },
  };
}
