import { randomUUID } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, type JsonObject } from '../../input/json.ts';
import { EVALUATED, parseEvent, type TraceEvent } from './events.ts';
import { FILES, readJsonObject } from './workspace.ts';

const STATE_SCHEMA = 'context.debug.state.v1';

export interface State {
  traceId: string;
  nextSequence: number;
  enabledAt: string;
  lastGraph?: JsonObject;
}

/** The events decide, last line first. state.json lags when a writer was killed, so it only saves a search. */
export function recoverState(folder: string, lines: Iterable<string>): State {
  const saved = readJsonObject(join(folder, FILES.state)) ?? {};
  let state: State | undefined;
  for (const line of lines) {
    const event = parseEvent(line);
    if (!event) continue;
    const isSavedTrace = saved.traceId === event.trace_id;
    state ??= {
      traceId: event.trace_id,
      nextSequence: event.sequence + 1,
      enabledAt: isSavedTrace && typeof saved.enabledAt === 'string' ? saved.enabledAt : event.at,
    };
    if (event.trace_id !== state.traceId) break;
    const isSavedHere = isSavedTrace && saved.nextSequence === event.sequence + 1;
    const lastGraph = positionOf(event) ?? (isSavedHere ? saved.lastGraph : undefined);
    if (isObject(lastGraph)) return { ...state, lastGraph };
    if (isSavedHere) break;
  }
  return state ?? { traceId: randomUUID(), nextSequence: 1, enabledAt: new Date().toISOString() };
}

/** Only under the lock, which is why one temporary name is enough. */
export function saveState(folder: string, state: State, last: TraceEvent): void {
  const next = { ...state, nextSequence: last.sequence + 1, lastGraph: positionOf(last) ?? state.lastGraph };
  const temporary = join(folder, FILES.nextState);
  writeFileSync(temporary, `${JSON.stringify({ schema: STATE_SCHEMA, ...next }, null, 2)}\n`);
  renameSync(temporary, join(folder, FILES.state));
}

export function positionOf({ kind, data }: Pick<TraceEvent, 'kind' | 'data'>): JsonObject | undefined {
  return kind === EVALUATED && isObject(data.current) ? data.current : undefined;
}
