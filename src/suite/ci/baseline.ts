import { load, type LoadMode, type ReadOptions } from '../../load/load.ts';
import { isEmpty } from '../../report/empty.ts';
import type { Report } from '../../model/report.ts';
import { describeProblems } from '../../output/wording/report.ts';

export interface LoadedBaseline {
  /** Absent when there is nothing to compare with. */
  report?: Report;
  /** Masked sentences. */
  notes: string[];
  /** Paths on disk of the files read. */
  files: string[];
  hasStored: boolean;
}

/** The first night has no baseline and a later one may have lost it, so neither is an error. */
export async function loadBaseline(
  path: string,
  { redact, omitMessages, includeContent }: ReadOptions,
  mode: Pick<LoadMode, 'exclude' | 'markers'>,
): Promise<LoadedBaseline> {
  const { report, usedFiles, hasStored } = await load(
    [path],
    { redact, omitMessages, includeContent },
    { tolerant: true, reportsInFolders: true, ...mode },
  );
  const files = usedFiles.flatMap(({ absolutePath }) => absolutePath ?? []);
  const [problem] = describeProblems(report);
  if (isEmpty(report))
    return {
      files,
      hasStored,
      notes: [`No baseline, so nothing was compared. ${problem ?? 'It holds no run.'}`],
    };
  const caveat = `The baseline is incomplete, which can pass for a difference. ${problem}`;
  return { report, files, hasStored, notes: problem ? [caveat] : [] };
}
