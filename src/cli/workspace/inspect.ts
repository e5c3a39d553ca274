/* What `debug status` and `debug export` say of a workspace's trace. */
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { increment, sum } from '../../common/collections.ts';
import { readChunks } from '../../input/chunks.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import { isInside, portablePath } from '../../input/paths.ts';
import { systemReason } from '../../input/system-error.ts';
import { InputError } from '../../common/error.ts';
import { countDropped } from '../../record/workspace/dropped.ts';
import { EVALUATED, parseEvent, type TraceEvent } from '../../record/workspace/events.ts';
import { maskEvents } from './mask-events.ts';
import { exportPath } from './export-path.ts';
import {
  FILES,
  isTracingOn,
  prepareFolder,
  readJsonObject,
  TRACE_FOLDER,
} from '../../record/workspace/workspace.ts';

const PATHS = {
  events: `${TRACE_FOLDER}/${FILES.events}`,
  state: `${TRACE_FOLDER}/${FILES.state}`,
  replay: `${TRACE_FOLDER}/replay.json`,
};

export interface Losses {
  damagedLines: number;
  /** Since the last event that was written. Earlier ones are gaps in the sequence. */
  droppedEvents: number;
}

export interface Inspection extends Losses {
  json: JsonObject;
}

export function statusOf(workspace: string): Inspection {
  const counts = new Map<string, number>();
  const losses = readEvents(workspace, ({ kind }) => increment(counts, kind));
  const json = {
    protocol: 'context.debug.status.v1',
    enabled: isTracingOn(workspace),
    trace_id: readJsonObject(join(workspace, PATHS.state))?.traceId,
    event_count: sum([...counts.values()]),
    counts: Object.fromEntries(counts),
    paths: PATHS,
  };
  return { json, ...losses };
}

export function exportReplay(workspace: string, output = PATHS.replay): Inspection {
  const events: TraceEvent[] = [];
  const losses = readEvents(workspace, (event) => events.push(event));
  maskEvents(events);
  const transitions = events.filter(isTransition).map(({ sequence, at, invocation_id, data }) => {
    const { previous, current, selected_route } = data;
    return { sequence, at, invocation_id, previous, current, selected_route };
  });
  const trace_id = events[0]?.trace_id;
  const generated_at = new Date().toISOString();
  const replay = { schema: 'context.debug.replay.v1', generated_at, trace_id, events, transitions };
  const json = {
    protocol: 'context.debug.export.v1',
    output: portablePath(workspace, write(workspace, output, replay)),
    event_count: events.length,
    transition_count: transitions.length,
    trace_id,
  };
  return { json, ...losses };
}

function isTransition({ kind, data }: TraceEvent): boolean {
  return kind === EVALUATED && isObject(data.transition) && data.transition.changed === true;
}

function write(workspace: string, output: string, replay: JsonObject): string {
  try {
    const path = exportPath(workspace, output);
    const folder = join(workspace, TRACE_FOLDER);
    if (isInside(folder, path)) prepareFolder(folder);
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, `${JSON.stringify(replay, null, 2)}\n`);
    return path;
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (error instanceof RangeError)
      throw new InputError(`The trace is too large for one JSON document; use ${PATHS.events} itself.`);
    throw new InputError(`Cannot write ${output}: ${systemReason(error)}.`);
  }
}

function readEvents(workspace: string, visit: (event: TraceEvent) => void): Losses {
  let damagedLines = 0;
  try {
    for (const line of linesOf(join(workspace, PATHS.events))) {
      const event = parseEvent(line);
      if (event) visit(event);
      else if (line.trim()) damagedLines++;
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT')
      throw new InputError(`Cannot read ${PATHS.events}: ${systemReason(error)}.`);
  }
  return { damagedLines, droppedEvents: countDropped(join(workspace, TRACE_FOLDER)) };
}

function* linesOf(path: string): Generator<string> {
  let rest = '';
  for (const chunk of readChunks(path)) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
  yield rest;
}
