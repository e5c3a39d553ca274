import { History, isJoined } from '../../instructions/session/history.ts';
import type { Run } from '../../model/report.ts';
import type { Snapshot } from '../../model/snapshot.ts';
import type { Address, Navigate } from '../address.ts';

const histories = new WeakMap<Run, { snapshot: Snapshot; history: History }>();

/** Undefined for a run that is no coding agent's. */
export function historyOf(run: Run | undefined, snapshot: Snapshot): History | undefined {
  if (!run || !isJoined(run)) return undefined;
  if (histories.get(run)?.snapshot !== snapshot)
    histories.set(run, { snapshot, history: new History(run, snapshot) });
  return histories.get(run)!.history;
}

/** The change of address that selects a session, which then supplies the agent and the workdir. */
export function addressOfSession(id: string): Address {
  return { session: id, agent: undefined, workdir: undefined };
}

/** From a step to a line of an instruction file, as that session got it. */
export function showSource(navigate: Navigate, session: string, file: string, line?: number): void {
  navigate({
    ...addressOfSession(session),
    tab: 'instructions',
    mode: 'source',
    file,
    line: line?.toString(),
    edge: undefined,
  });
  document.getElementById('part-instructions')?.focus();
}
