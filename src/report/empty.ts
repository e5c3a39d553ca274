import type { ReportData } from '../model/report.ts';

/** Tests that passed are a result even with no trace: some runners keep traces only of failures. */
export function isEmpty({
  runs,
  untracedPasses = [],
}: { runs: readonly unknown[] } & Pick<ReportData, 'untracedPasses'>): boolean {
  return runs.length === 0 && untracedPasses.length === 0;
}
