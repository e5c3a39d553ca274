import { isDeepStrictEqual } from 'node:util';
import type { LiveReport } from '../follow/index.ts';
import type { Report } from '../../model/report.ts';
import { Audience, serverEvent } from '../audience.ts';
import { parametersOf } from '../parameters.ts';
import type { Routes } from '../setup.ts';

/** The public stream says only what changed; the other routes have the rest. */
export function addEventRoute(routes: Routes, live: LiveReport): void {
  const clients = new Audience();
  const statusEvent = (): string =>
    serverEvent({ stale: live.status.isStale, notes: live.status.notes }, { event: 'status' });

  live.onStatus(() => clients.send(statusEvent()));
  live.onChange(({ before, after, instructionsChanged }) => {
    if (clients.isEmpty) return;
    const runs = runChanges(before, after);
    if (Object.values(runs).some((ids) => ids.length > 0)) clients.send(serverEvent(runs, { event: 'runs' }));
    if (instructionsChanged) clients.send(serverEvent({}, { event: 'instructions' }));
  });

  routes.get('/api/events', (call) => {
    parametersOf(call, []);
    return clients.admit(call, [statusEvent()]);
  });
}

function runChanges(before: Report, after: Report): Record<'added' | 'changed' | 'removed', string[]> {
  const earlier = new Map(before.runs.map((run) => [run.id, run]));
  const added: string[] = [];
  const changed: string[] = [];
  for (const run of after.runs) {
    const was = earlier.get(run.id);
    if (!was) added.push(run.id);
    else if (was.steps.length !== run.steps.length || !isDeepStrictEqual(was, run)) changed.push(run.id);
    earlier.delete(run.id);
  }
  return { added, changed, removed: [...earlier.keys()] };
}
