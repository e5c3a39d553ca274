import { posix } from 'node:path';
import type { Remark } from '../../input/source-log.ts';
import type { Trace } from './trace.ts';

/** The recorder's counter, from one state.json. */
export interface RecorderState {
  path: string;
  line: number;
  traceId?: string;
  nextSequence: number;
}

/** Finds the trace that a state file counts for: by folder, else by trace id. */
export function stateMatcher(traces: readonly Trace[]): (state: RecorderState) => Trace | undefined {
  const byFolderAndId = new Map<string, Trace>();
  const byId = new Map<string | undefined, Trace>();
  const aloneInFolder = new Map<string, Trace | undefined>();
  for (const trace of traces) {
    const folder = posix.dirname(trace.source.path);
    aloneInFolder.set(folder, aloneInFolder.has(folder) ? undefined : trace);
    for (const id of trace.numbering.traceIds) {
      byFolderAndId.set(`${folder}\n${id}`, trace);
      byId.set(id, trace);
    }
  }
  return ({ path, traceId }) => {
    const folder = posix.dirname(path);
    return byFolderAndId.get(`${folder}\n${traceId}`) ?? aloneInFolder.get(folder) ?? byId.get(traceId);
  };
}

export function checkState({ path, line, nextSequence }: RecorderState, trace: Trace | undefined): Remark[] {
  if (!trace)
    return [{ path, note: "It is only the recorder's counter; supply the events.jsonl beside it." }];
  const { lastSequence } = trace.numbering;
  if (nextSequence === lastSequence + 1) return [];
  const message = `The recorder counted up to event ${nextSequence - 1}, but the trace ends at ${lastSequence}.`;
  return [{ path, mayBeRace: true, problem: { code: 'state-mismatch', message, line } }];
}
