import { isObject, type JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { append } from '../../common/collections.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Intake } from '../../redact/intake.ts';
import type { Reducer } from '../format.ts';
import { is } from './records.ts';
import { draftRun, unpairedSpans } from './run.ts';
import { checkState, stateMatcher, type RecorderState } from './state.ts';
import { Trace } from './trace.ts';

const SCHEMA_NAME = /^context\.debug\.([a-z]+)\.v(\d+)$/;

/** Sorts the files of Context CLI into traces: one for each events file, and for each replay without one. */
export class ContextReducer implements Reducer {
  readonly #eventFiles = new Map<SourceLog, Trace>();
  readonly #tracesWithEventFile = new Set<string>();
  readonly #replays = new Map<string, Trace>();
  #states: RecorderState[] = [];
  readonly #beyondState = new Set<SourceLog>();
  readonly #notes: Remark[] = [];

  constructor(private readonly intake: Intake) {}

  push(record: JsonObject, source: SourceLog, line: number): void {
    if (record.schema !== 'context.debug.state.v1') this.#beyondState.add(source);
    if (record.schema === 'context.debug.event.v1') return this.#pushEvent(record, source, line);
    if (record.schema === 'context.debug.replay.v1') return this.#pushReplay(record, source, line);
    if (record.schema === 'context.debug.state.v1') return this.#pushState(record, source, line);
    if (record.schema === undefined) {
      return this.#note(source, 'This is a debug command’s output; the events are in events.jsonl.');
    }
    if (!rejectIfNewer(record, source, line)) this.#pushEvent(record, source, line);
  }

  forget(source: SourceLog): boolean {
    if (this.#beyondState.has(source)) return false;
    this.#states = this.#states.filter(({ path }) => path !== source.path);
    return true;
  }

  finish(): { runs: DraftRun[]; remarks: Remark[] } {
    const traces = [...this.#eventFiles.values(), ...this.#replays.values()];
    const traceOf = stateMatcher(traces);
    const statePaths = new Map<Trace | undefined, string[]>();
    const stateRemarks = this.#states.flatMap((state) => {
      const trace = traceOf(state);
      append(statePaths, trace, state.path);
      return checkState(state, trace);
    });
    const losses = traces.flatMap((trace) =>
      trace.numbering.problems
        .concat(unpairedSpans(trace))
        .map((problem) => ({ path: trace.source.path, problem })),
    );
    return {
      runs: traces.map((trace) => draftRun(trace, statePaths.get(trace) ?? [])),
      remarks: this.#notes.concat(stateRemarks, losses),
    };
  }

  #pushEvent(record: unknown, source: SourceLog, line: number): void {
    if (!source.check(is.event, record, line)) return;
    let trace = this.#eventFiles.get(source);
    if (!trace) this.#eventFiles.set(source, (trace = new Trace(source, false, this.intake)));
    trace.push(record, line);
    if (this.#tracesWithEventFile.has(record.trace_id)) return;
    this.#tracesWithEventFile.add(record.trace_id);
    this.#dropReplay(record.trace_id, 'its events file');
  }

  #pushState(record: unknown, source: SourceLog, line: number): void {
    if (!source.check(is.state, record, line)) return;
    this.#states.push({
      path: source.path,
      line,
      traceId: record.traceId,
      nextSequence: record.nextSequence,
    });
  }

  #pushReplay(record: unknown, source: SourceLog, line: number): void {
    if (!source.check(is.replay, record, line)) return;
    const [first] = record.events;
    const traceId = record.trace_id ?? (isObject(first) ? String(first.trace_id) : '');
    if (record.events.length === 0) return this.#note(source, 'The replay holds no events.');
    if (this.#tracesWithEventFile.has(traceId)) return this.#noteSkippedReplay(source, 'its events file');
    if (record.events.length <= (this.#replays.get(traceId)?.events ?? 0)) {
      return this.#noteSkippedReplay(source, 'another replay that is no shorter');
    }

    this.#dropReplay(traceId, 'a longer replay');
    const trace = new Trace(source, true, this.intake);
    for (const event of record.events) {
      if (!rejectIfNewer(event, source, line) && source.check(is.event, event, line)) trace.push(event, line);
    }
    if (trace.events > 0) this.#replays.set(traceId, trace);
  }

  /** A better account of the same trace can come after its replay was read. */
  #dropReplay(traceId: string, better: string): void {
    const replay = this.#replays.get(traceId);
    if (!replay) return;
    this.#replays.delete(traceId);
    replay.source.records = 0;
    this.#noteSkippedReplay(replay.source, better);
  }

  #noteSkippedReplay(source: SourceLog, better: string): void {
    this.#note(source, `This replay was skipped: the same trace was read from ${better}.`);
  }

  #note({ path }: SourceLog, note: string): void {
    this.#notes.push({ path, note });
  }
}

function rejectIfNewer(record: unknown, source: SourceLog, line: number): boolean {
  const match = isObject(record) && typeof record.schema === 'string' && SCHEMA_NAME.exec(record.schema);
  if (!match || Number(match[2]) <= 1) return false;
  source.rejectNewerVersion(line, `Context CLI ${match[1]} version ${match[2]}`, 'version 1');
  return true;
}
