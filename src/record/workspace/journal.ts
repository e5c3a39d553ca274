import { closeSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../input/json.ts';
import { clearDisabled, disabledAt } from './disabled.ts';
import { clearDropped, countDropped, markDropped } from './dropped.ts';
import { EVENT_SCHEMA, linesFromEnd, type TraceEvent } from './events.ts';
import { Lock } from './lock.ts';
import { positionOf, recoverState, saveState, type State } from './state.ts';
import { FILES, prepareFolder } from './workspace.ts';

const POSITION_KEYS = ['revision', 'status', 'routeId', 'node'];
const DISABLED = { kind: 'debug.disabled', data: { source: 'command' } };

export type NewEvent = Pick<TraceEvent, 'kind' | 'invocation_id' | 'parent_invocation_id' | 'data'>;

/** Appends to one workspace's trace. Synchronous, so that `process.exit` loses nothing. */
export class Journal {
  /** Dropped events for which not even a mark could be left. */
  #unmarked = 0;

  constructor(private readonly folder: string) {}

  /** Throws what went wrong. If that cost the event, the next one skips a number, so that the loss shows. */
  append(build: () => NewEvent): void {
    let isWritten = false;
    try {
      prepareFolder(this.folder);
      const event = build();
      const lock = new Lock(join(this.folder, FILES.lock));
      while (!isWritten) {
        try {
          lock.acquire();
          this.#write(event, lock, () => (isWritten = true));
        } finally {
          lock.release();
        }
      }
    } finally {
      if (!isWritten) this.#noteDrop();
    }
  }

  #write(event: NewEvent, lock: Lock, onWritten: () => void): void {
    const descriptor = openSync(join(this.folder, FILES.events), 'a+');
    try {
      const { size } = fstatSync(descriptor);
      const [tornEnd] = linesFromEnd(descriptor, size);
      const state = recoverState(this.folder, linesFromEnd(descriptor, size));
      const marked = countDropped(this.folder);
      const offSince = disabledAt(this.folder);
      const events = offSince && size > 0 ? [{ ...DISABLED, at: offSince }, event] : [event];
      const wholes = events.map((each, index) => complete(each, state, marked + this.#unmarked + index));
      const lines = `${tornEnd ? '\n' : ''}${wholes.map((whole) => JSON.stringify(whole)).join('\n')}\n`;
      if (!lock.isHeld()) return;
      writeFileSync(descriptor, lines);
      onWritten();
      this.#unmarked = 0;
      if (marked > 0) clearDropped(this.folder);
      if (offSince) clearDisabled(this.folder);
      saveState(this.folder, state, wholes.at(-1)!);
    } finally {
      closeSync(descriptor);
    }
  }

  #noteDrop(): void {
    try {
      markDropped(this.folder);
    } catch {
      this.#unmarked++;
    }
  }
}

function complete(event: NewEvent, state: State, skipped: number): TraceEvent {
  const current = positionOf(event);
  return {
    schema: EVENT_SCHEMA,
    trace_id: state.traceId,
    sequence: state.nextSequence + skipped,
    at: new Date().toISOString(),
    ...event,
    data: current ? { ...event.data, ...transition(state.lastGraph, current) } : event.data,
  };
}

function transition(previous: JsonObject | undefined, current: JsonObject): JsonObject {
  const changed = !previous || POSITION_KEYS.some((key) => previous[key] !== current[key]);
  return { previous, transition: { changed } };
}
