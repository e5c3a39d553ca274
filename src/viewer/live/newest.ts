import type { Address } from '../address.ts';
import { replayOf } from '../frames.ts';
import type { ReportStore } from '../report-store.ts';

/** The step of the newest run that began last, with the replay at its end. */
export function addressOfNewest(store: ReportStore): Address {
  const [run] = store.report.runs;
  if (!run) return {};
  let newest = run.steps[0];
  // Steps are in tree order, so a subagent's latest need not be the last.
  for (const step of run.steps) if ((step.start ?? Infinity) >= (newest!.start ?? -Infinity)) newest = step;
  return { run: run.id, step: newest?.id ?? '', at: String(replayOf(store.modelOf(run)).frames.length) };
}
