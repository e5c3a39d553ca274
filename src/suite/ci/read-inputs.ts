import { join } from 'node:path';
import { compareReports } from '../compare/index.ts';
import { fileId } from '../../input/file-id.ts';
import { shownPath } from '../../input/paths.ts';
import { load, type LoadMode } from '../../load/load.ts';
import type { ReadOptions } from '../../load/options.ts';
import type { Skipped } from '../../load/read-file.ts';
import { InputError } from '../../common/error.ts';
import type { Report } from '../../model/report.ts';
import { MarkerBook } from '../../redact/marker-book.ts';
import { loadBaseline, type BaselineAccount } from './baseline.ts';
import { FILES, type OutFolder } from './out-folder.ts';

export interface InputOptions extends ReadOptions, Pick<LoadMode, 'tests'> {
  /** An earlier report, or the traces of one. */
  baseline?: string;
}

export interface CiInputs {
  /** Compared with the baseline, if one was asked for. */
  report: Report;
  /** A masked sentence for each path that gave nothing. */
  gaps: string[];
  skipped: Skipped;
  /** Without its runs, which take as much memory as tonight's. */
  baseline?: BaselineAccount;
  /** Paths on disk that no output may replace. */
  protectedFiles: string[];
  /** The baseline is the folder's own report.json, which tonight's is meant to replace. */
  rollsBaseline: boolean;
}

export async function readInputs(
  paths: readonly string[],
  options: InputOptions,
  folder: OutFolder,
): Promise<CiInputs> {
  const data = join(folder.path, FILES.data);
  const isFolder = (path: string): boolean => fileId(path) === fileId(folder.path);
  const baselinePath = options.baseline !== undefined && isFolder(options.baseline) ? data : options.baseline;
  const rollsBaseline = baselinePath !== undefined && fileId(baselinePath) === fileId(data);

  // In a folder that is named as an input, a report.json from elsewhere is a shard and not our leftover.
  const namedFolder = paths.find(isFolder);
  const isLeftover = namedFolder === undefined || folder.wroteEarlier(FILES.data);
  const markers = new MarkerBook();
  const { report, usedFiles, unusablePaths, skipped } = await load(paths, options, {
    tolerant: true,
    reportsInFolders: true,
    tests: options.tests,
    markers,
    exclude: [...(isLeftover ? [data] : []), ...(baselinePath === undefined ? [] : [baselinePath])],
  });
  const holdsOnlyOutput =
    namedFolder !== undefined && unusablePaths.some(({ path }) => path === shownPath(namedFolder));
  if (holdsOnlyOutput && isLeftover && !rollsBaseline)
    throw new InputError(`Cannot write ${data}: it is one of the inputs; choose another --out-dir.`);

  const baseline =
    baselinePath === undefined
      ? undefined
      : await loadBaseline(baselinePath, options, { exclude: [data, ...paths], markers });
  return {
    report: baseline
      ? compareReports(baseline.report, report, { isNextNight: true, sharesMarkers: !baseline.hasStored })
      : report,
    gaps: unusablePaths.map(({ path, reason }) => `Could not use ${path}: ${reason}`),
    skipped,
    baseline: baseline?.account,
    protectedFiles: [
      ...usedFiles.flatMap(({ absolutePath }) => absolutePath ?? []),
      ...(options.results ?? []),
      ...(rollsBaseline ? [] : (baseline?.files ?? [])),
    ],
    rollsBaseline,
  };
}
