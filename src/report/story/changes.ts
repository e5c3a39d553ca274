import { append } from '../../common/collections.ts';
import type { RunChange } from '../../model/call.ts';
import type { Run } from '../../model/report.ts';
import type { Moment } from './moments.ts';

export interface ChangedFile extends RunChange {
  /** The calls that changed it, or tried to. None where only the final diff shows the change. */
  edits: Moment[];
  /** Of the checks with a result, the run's last one failed. */
  endsFailing: boolean;
}

/** Of an older report, which lists no changes, the files that its calls name. */
export function changedFiles({ changes }: Run, moments: readonly Moment[]): ChangedFile[] {
  const edits = new Map<string, Moment[]>();
  for (const moment of moments)
    if (moment.activity === 'edit' || moment.step.edits)
      for (const path of moment.step.files ?? []) append(edits, path, moment);
  const listed = changes ?? [...edits].flatMap(([path, [first]]) => (first!.step.call ? [] : [{ path }]));
  const endsFailing =
    moments.findLast(({ step }) => step.call?.check?.result)?.step.call!.check!.result === 'failed';
  return listed.map((change) => ({ ...change, endsFailing, edits: edits.get(change.path) ?? [] }));
}
