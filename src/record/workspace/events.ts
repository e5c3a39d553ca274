import { readSync } from 'node:fs';
import { isObject, parseJson, type JsonObject } from '../../input/json.ts';

export const EVENT_SCHEMA = 'context.debug.event.v1';
export const EVALUATED = 'agent-graph.evaluated';
const CHUNK_BYTES = 4096;
const LINE_FEED = 10;

export interface TraceEvent {
  schema: typeof EVENT_SCHEMA;
  trace_id: string;
  sequence: number;
  at: string;
  kind: string;
  invocation_id?: string;
  parent_invocation_id?: string;
  data: JsonObject;
}

/** Undefined for a line that is torn, or is no event. */
export function parseEvent(line: string): TraceEvent | undefined {
  const value = parseJson(line.trimStart());
  if (!isObject(value) || value.schema !== EVENT_SCHEMA || !isObject(value.data)) return undefined;
  const hasTexts = [value.trace_id, value.at, value.kind].every((text) => typeof text === 'string' && text);
  const hasNumber = Number.isSafeInteger(value.sequence) && Number(value.sequence) > 0;
  return hasTexts && hasNumber ? (value as unknown as TraceEvent) : undefined;
}

/** Last line first, reading no more than is asked for. The first is empty unless the file's end is torn. */
export function* linesFromEnd(descriptor: number, size: number): Generator<string> {
  let pieces: Buffer[] = [];
  for (let end = size; end > 0; end -= CHUNK_BYTES) {
    let chunk = Buffer.alloc(Math.min(CHUNK_BYTES, end));
    readSync(descriptor, chunk, 0, chunk.length, end - chunk.length);
    for (let index; (index = chunk.lastIndexOf(LINE_FEED)) >= 0; chunk = chunk.subarray(0, index)) {
      pieces.push(chunk.subarray(index + 1));
      yield Buffer.concat(pieces.reverse()).toString();
      pieces = [];
    }
    pieces.push(chunk);
  }
  yield Buffer.concat(pieces.reverse()).toString();
}
