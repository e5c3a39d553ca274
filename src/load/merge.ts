/* Stored reports were made apart, so their markers and paths can collide, and two can hold the same run. */
import { append, oncePerKey } from '../common/collections.ts';
import { toColumn } from '../report/columns.ts';
import type { Baseline } from '../model/comparison.ts';
import type { ReportData, Run } from '../model/report.ts';
import { MarkerNumbers } from '../redact/renumber.ts';
import { REPORT } from '../report/roles.ts';
import { mapTexts } from '../report/walk.ts';
import type { Origin } from './results/trace-file.ts';
import { UniqueNames } from './unique-names.ts';

/** Each report without what another repeats, and with markers and paths of its own. Adds its paths to `origins`. */
export function keptApart(reports: readonly ReportData[], origins: Map<string, Origin>): ReportData[] {
  const paths = new UniqueNames();
  for (const path of origins.keys()) paths.take(path);
  const markers = new MarkerNumbers();

  return withoutRepeats(reports).map((stored, index, all) => {
    const report = markers.shift(stored);
    if (index < all.length - 1) markers.reserve(report);
    const renamed = new Map<string, string>();
    for (const path of new Set(report.sources.map((source) => source.path))) {
      const unique = paths.take(path);
      origins.set(unique, { path });
      if (unique !== path) renamed.set(path, unique);
    }
    if (renamed.size === 0) return report;
    return mapTexts(report, REPORT, (text, role) => (role === 'path' && renamed.get(text)) || text);
  });
}

/** Undefined unless all were compared alike. A baseline's run is unpaired only if no report paired it. */
export function commonBaseline(reports: readonly ReportData[]): Baseline | undefined {
  const [first, ...others] = reports.map((report) => report.baseline);
  if (!first || others.some((other) => other?.status !== first.status)) return undefined;
  const all = [first, ...(others as Baseline[])];
  const idsOfAll = all.map(({ unpaired }) => new Set(unpaired.map(({ id }) => id)));
  const fixed = new Map(all.flatMap((each) => each.fixed ?? []).map((run) => [run.id, run]));
  return {
    ...first,
    complete: all.every(({ complete }) => complete),
    unpaired: first.unpaired.filter(({ id }) => idsOfAll.every((ids) => ids.has(id))),
    ...(fixed.size > 0 && { fixed: [...fixed.values()] }),
  };
}

/** The larger report comes first, so that one cut from it adds nothing. */
function withoutRepeats(reports: readonly ReportData[]): ReportData[] {
  const runsById = new Map<string, Run[]>();
  const seenSources = new Set<string>();
  const fingerprintOf = oncePerKey((run: Run) => canonical({ ...run, comparison: undefined }));
  const isRepeat = (run: Run): boolean =>
    runsById
      .get(run.id)
      ?.some((other) => other.start === run.start && fingerprintOf(other) === fingerprintOf(run)) ?? false;

  return reports
    .toSorted((a, b) => b.runs.length - a.runs.length)
    .map((report) => {
      const runs = report.runs.filter((run) => !isRepeat(run));
      const isAllNew = runs.length > 0 && runs.length === report.runs.length;
      const needed = new Set(runs.flatMap((run) => run.sources));
      const sources = report.sources.filter(
        (source) => isAllNew || needed.has(source.path) || !seenSources.has(canonical(source)),
      );
      for (const run of runs) append(runsById, run.id, run);
      for (const source of sources) seenSources.add(canonical(source));
      return { ...report, sources, runs };
    });
}

/** Columns sort the fields, whose order differs between a report's JSON and its page. */
function canonical(value: object): string {
  return JSON.stringify(toColumn([value]));
}
