import { UnusableFileError } from '../../input/unusable.ts';
import { readResultsFile, resultsFiles, type Results } from '../../load/results/files.ts';
import { noteOnNamed } from './notes.ts';

export interface AllResults {
  files: Results[];
  notes: string[];
}

/** A test runner writes its results whole, so they are read whole. */
export async function readAllResults(paths: readonly string[]): Promise<AllResults> {
  const all: AllResults = { files: [], notes: [] };
  for (const file of resultsFiles(paths)) {
    try {
      all.files.push(...(await readResultsFile(file)));
    } catch (error) {
      if (!(error instanceof UnusableFileError)) throw error;
      all.notes.push(noteOnNamed(file.namedAs, error));
    }
  }
  return all;
}
