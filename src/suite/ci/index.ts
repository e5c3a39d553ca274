import { join } from 'node:path';
import { progress } from '../../input/progress.ts';
import type { Skipped } from '../../load/read-file.ts';
import { isEmpty } from '../../report/empty.ts';
import { needsAttention } from '../../report/shown-outcome.ts';
import type { Report } from '../../model/report.ts';
import { bytesOf } from '../../output/bytes.ts';
import { toJunit } from '../../output/ci/junit.ts';
import { summaryOf, summaryText, type Summary } from '../../output/ci/summary.ts';
import { toIndexHtml } from '../../output/html/index.ts';
import { reportJsonPieces } from '../../output/json.ts';
import { renderListedReport } from '../../output/render.ts';
import { attachmentPrefix } from './attachments.ts';
import { reportFileNames } from './file-names.ts';
import { FILES, OutFolder } from './out-folder.ts';
import { readInputs, type InputOptions } from './read-inputs.ts';
import { runReportsOf } from './run-reports.ts';

const BASELINE_KEPT = `${FILES.data} is still the baseline's, since there was no run to replace it with.`;

export interface CiOptions extends InputOptions {
  outDir: string;
  /** A report for every run, not only those that are not ok or have a problem. */
  all?: boolean;
}

export interface CiResult {
  report: Report;
  /** The name of each report written, by run id. */
  files: Map<string, string>;
  summary: Summary;
  /** A masked sentence for each path that gave nothing. */
  gaps: string[];
  skipped: Skipped;
}

/** Fills the folder: a report for each failing run, and the index, summary, JUnit XML and JSON of them all. */
export async function writeCiFolder(paths: readonly string[], options: CiOptions): Promise<CiResult> {
  const folder = new OutFolder(options.outDir);
  const { report, gaps, skipped, baseline, protectedFiles, rollsBaseline } = await readInputs(
    paths,
    options,
    folder,
  );
  const names = reportFileNames(report.runs);
  const reported = report.runs.filter((run) => options.all || needsAttention(run));
  const files = new Map(reported.map(({ id }) => [id, names.get(id)!]));
  folder.checkFree(
    [...Object.values(FILES), ...files.values()],
    protectedFiles,
    rollsBaseline ? [FILES.data] : [],
  );

  progress.emit('stage', 'Writing the reports');
  const reportOf = runReportsOf(report, baseline);
  for (const run of reported)
    folder.write(files.get(run.id)!, await renderListedReport(reportOf(run), FILES.index));

  // A night with no run must not cost the next one its baseline.
  const keepsBaseline = rollsBaseline && isEmpty(report) && report.baseline?.status === 'read';
  const notes = [...gaps, ...(baseline?.notes ?? []), ...(keepsBaseline ? [BASELINE_KEPT] : [])];
  const summary = summaryOf(report, { files, notes });
  const prefix = attachmentPrefix(options.outDir, options);
  const attachments = new Map(Array.from(files, ([id, name]) => [id, prefix + name]));
  folder.write(FILES.index, await toIndexHtml(report, { files, notes }));
  folder.write(FILES.summary, summaryText(summary));
  folder.write(FILES.junit, toJunit(report, { attachments, gaps }));

  if (!keepsBaseline) folder.write(FILES.data, bytesOf(reportJsonPieces(report)));
  folder.removeStale([...protectedFiles, join(folder.path, FILES.data)]);
  return { report, files, summary, gaps, skipped };
}
