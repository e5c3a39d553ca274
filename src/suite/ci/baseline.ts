import { load, type LoadMode } from '../../load/load.ts';
import type { ReadOptions } from '../../load/options.ts';
import { withoutMarkerNumbers } from '../../report/markers.ts';
import { isEmpty } from '../../report/empty.ts';
import type { Report } from '../../model/report.ts';
import { describeProblems } from '../../output/wording/report.ts';

/** All that is needed of a baseline once it has been compared. */
export interface BaselineAccount {
  /** Masked sentences. */
  notes: string[];
  /** The ids of its damaged runs, without the numbers of markers, which a comparison changes. */
  damagedRuns: ReadonlySet<string>;
}

export interface LoadedBaseline {
  /** Absent when there is nothing to compare with. */
  report?: Report;
  account: BaselineAccount;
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
  const damagedRuns = damagedRunsIn(report);
  if (isEmpty(report)) {
    const note = `No baseline, so nothing was compared. ${problem ?? 'It holds no run.'}`;
    return { files, hasStored, account: { notes: [note], damagedRuns } };
  }
  const caveat = `The baseline is incomplete, which can pass for a difference. ${problem}`;
  return { report, files, hasStored, account: { notes: problem ? [caveat] : [], damagedRuns } };
}

function damagedRunsIn({ runs, sources }: Report): Set<string> {
  const paths = new Set(sources.filter(({ problems }) => problems.length > 0).map(({ path }) => path));
  return new Set(
    runs
      .filter((run) => run.sources.some((path) => paths.has(path)))
      .map(({ id }) => withoutMarkerNumbers(id)),
  );
}
