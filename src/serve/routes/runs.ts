import type { LiveReport } from '../follow/index.ts';
import type { Report, Run } from '../../model/report.ts';
import { queryRuns } from '../../output/runs.ts';
import { Refusal } from '../errors.ts';
import { oneOf, parametersOf } from '../parameters.ts';
import type { Routes } from '../setup.ts';

export function addRunRoutes(routes: Routes, live: LiveReport): void {
  routes.get('/api/runs', (call) => {
    const { actor, io } = parametersOf(call, ['actor', 'io']);
    return Response.json({ runs: queryRuns(live.report, { actor, io: wantsIo(io) }, live.recordedActors) });
  });

  routes.get('/api/runs/:id', (call) => {
    const io = wantsIo(parametersOf(call, ['io']).io);
    const runs = [runCalled(call.req.param('id'), live.report)];
    return Response.json(queryRuns({ ...live.report, runs }, { io })[0]);
  });
}

export function runCalled(id: string, { runs }: Report): Run {
  const named = runs.find((run) => run.id === id);
  const [run, ...others] = named ? [named] : runs.filter(({ traceId }) => traceId === id);
  if (!run) throw new Refusal('not_found', 'No run has that id or trace id; /api/runs lists them.');
  if (others.length === 0) return run;
  throw new Refusal(
    'ambiguous_id',
    `${others.length + 1} runs share that trace id; name one by its id, such as ${run.id}.`,
  );
}

function wantsIo(value: string | undefined): boolean {
  return oneOf(value, 'io', ['true', 'false']) === 'true';
}
