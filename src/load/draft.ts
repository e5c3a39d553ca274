import type { InputFile } from '../input/find-files.ts';
import type { SourceLog } from '../input/source-log.ts';
import { groupBy } from '../common/collections.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import { diagnosed } from '../diagnose/index.ts';
import { depthFirst, newestFirst } from '../report/order.ts';
import type { ReportData, Source } from '../model/report.ts';
import { commonHistory } from '../suite/summary/history.ts';
import type { Folded } from './reducers.ts';
import { commonBaseline, keptApart } from './merge.ts';
import { withUntracedPasses } from './results/passes.ts';
import type { Origin } from './results/trace-file.ts';
import { withNames } from './run-names.ts';
import { withUniqueIds } from './unique-names.ts';

export interface TraceLog extends Pick<InputFile, 'root'> {
  log: SourceLog;
  format: string;
}

export interface Collected {
  folded: Folded;
  logs: readonly TraceLog[];
  storedReports: readonly ReportData[];
  /** Results files, and paths that gave nothing. */
  otherSources: readonly Source[];
}

export interface Drafted {
  draft: DraftReport;
  /** Has an entry for the path of each trace among the sources. */
  origins: Map<string, Origin>;
  hasTraces: boolean;
  /** Of the stored reports. */
  redactions: ReportData['redaction'][];
}

/** With `completed`, a run that a reducer gives again stays one object, so that the later passes can skip it. */
export function draftFrom(
  { folded, logs, storedReports, otherSources }: Collected,
  completed?: WeakMap<DraftRun, DraftRun>,
): Drafted {
  const remarksByPath = groupBy(folded.remarks, ({ path }) => path);
  const sources = logs.map(({ log, format }) => log.toSource(format, remarksByPath.get(log.path) ?? []));
  const origins = new Map<string, Origin>(
    logs.map(({ log: { path, absolutePath } }) => [path, { path, absolutePath }]),
  );
  const reports = keptApart(storedReports, origins);
  const stored = reports
    .flatMap((report) => report.runs)
    .map((run) => ({ ...run, steps: depthFirst(run.steps) }));
  const runs = folded.runs.map((run) => {
    const result = completed?.get(run) ?? diagnosed(withOrder(run));
    completed?.set(run, result);
    return result;
  });
  const roots = new Map(logs.map(({ log, root }) => [log.path, root]));
  const draft = {
    sources: sources.concat(
      reports.flatMap((report) => report.sources),
      otherSources,
    ),
    runs: withUniqueIds(newestFirst(withNames(runs, roots).concat(stored))),
    instructions: reports.find((report) => report.instructions)?.instructions,
    baseline: commonBaseline(reports),
    history: commonHistory(reports.flatMap((report) => report.history ?? [])),
  };
  const passes = reports.flatMap((report) => report.untracedPasses ?? []);
  return {
    draft: withUntracedPasses(draft, passes),
    origins,
    hasTraces: logs.length > 0,
    redactions: storedReports.map((report) => report.redaction),
  };
}

function withOrder(run: DraftRun): DraftRun {
  const steps = depthFirst(run.steps);
  return steps === run.steps ? run : { ...run, steps };
}
