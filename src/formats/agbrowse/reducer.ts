import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor } from '../../input/validation.ts';
import type { Intake } from '../../redact/intake.ts';
import type { Reducer } from '../format.ts';
import { append } from '../../common/collections.ts';
import { readEval, type EvalResult } from './eval.ts';
import { McpLog } from './mcp.ts';
import { readOutput, type Output } from './output.ts';
import { Picker } from './picker.ts';
import { kindOf, TIMELINE_VERSION, type RecordKind } from './recognise.ts';
import { RecordedTrace } from './recorded-run.ts';
import { isRecordedPart, readPart } from './recorded.ts';
import { buildRuns } from './runs.ts';
import { readSession, type Session } from './session.ts';
import { readTimeline, type Timeline } from './timeline.ts';
import { isCopy, readTrace, type Trace } from './trace.ts';
import { addWatchEvent, type Watch } from './watch.ts';

const VALIDATORS = {
  trace: validatorFor('agbrowse-trace'),
  store: validatorFor('agbrowse-sessions'),
  session: validatorFor('agbrowse-sessions#session'),
  eval: validatorFor('agbrowse-eval'),
  timeline: validatorFor('agbrowse-timeline'),
  result: validatorFor('agbrowse-output#result'),
  error: validatorFor('agbrowse-output#error'),
  snapshot: validatorFor('agbrowse-output#snapshot'),
  watchEvent: validatorFor('agbrowse-output#watchEvent'),
  mcp: validatorFor('agbrowse-mcp'),
};
const KNOWN_VERSION = 1;

export class AgbrowseReducer implements Reducer {
  readonly #pick: Picker;
  readonly #traces = new Map<string, Trace[]>();
  readonly #recorded = new Map<string, RecordedTrace>();
  readonly #evals = new Map<string, EvalResult>();
  readonly #mcpLogs = new Map<SourceLog, McpLog>();
  readonly #outputs: Output[] = [];
  readonly #timelines: Timeline[] = [];
  readonly #watches: Watch[] = [];
  /** For each file, the watch whose result has not been printed yet. */
  readonly #openWatches = new Map<SourceLog, Watch>();
  readonly #stores = new Map<SourceLog, Session[]>();
  readonly #beyondStore = new Set<SourceLog>();
  #isStoreAlone = true;
  #currentSource?: SourceLog;

  constructor(intake: Intake) {
    this.#pick = new Picker(intake);
  }

  push(record: JsonObject, source: SourceLog, line: number): void {
    const kind = kindOf(record) ?? 'mcp';
    // Folders are named after sessions, and the store that lists their ids may not be given.
    if (source !== this.#currentSource) this.#pick.text((this.#currentSource = source).path);
    if (kind !== 'store') {
      this.#isStoreAlone = false;
      this.#beyondStore.add(source);
    }
    if (kind !== 'store' && kind !== 'trace' && kind !== 'timeline') source.isCapturedOutput = true;

    const newer = newerVersion(kind, record);
    if (newer) return source.rejectNewerVersion(line, newer, `version ${KNOWN_VERSION}`);
    if (kind === 'store') return this.#addStore(record, source, line);
    if (!source.accept<JsonObject>(VALIDATORS[kind], record, line)) return;

    switch (kind) {
      case 'trace':
        if (isRecordedPart(record)) return this.#addPart(record, source, line);
        return this.#addTrace(readTrace(record, source, line, this.#pick));
      case 'eval': {
        const result = readEval(record, source, line, this.#pick);
        return void this.#evals.set(result.id, result);
      }
      case 'timeline':
        return void this.#timelines.push(readTimeline(record, source, line, this.#pick));
      case 'watchEvent':
        return this.#addWatchEvent(record, source, line);
      case 'mcp':
        return this.#addMcpMessage(record, source, line);
      default:
        return this.#addOutput(readOutput(record, source, line, this.#pick), source);
    }
  }

  pushRemnant(): void {
    this.#isStoreAlone = false;
  }

  forget(source: SourceLog): boolean {
    return !this.#beyondStore.has(source) && this.#stores.delete(source);
  }

  finish(): ReturnType<Reducer['finish']> {
    return buildRuns({
      traces: this.#traces,
      recorded: this.#recorded.values(),
      evals: this.#evals,
      mcpLogs: this.#mcpLogs,
      outputs: this.#outputs,
      timelines: this.#timelines,
      watches: this.#watches,
      sessions: this.#stores.size > 0 ? latestSessions([...this.#stores.values()].flat()) : undefined,
      isStoreAlone: this.#isStoreAlone,
    });
  }

  #addTrace(trace: Trace): void {
    const known = this.#traces.get(trace.traceId);
    const isFromAnotherFile = known !== undefined && known[0]!.source.path !== trace.source.path;
    if (isFromAnotherFile && known.some((other) => isCopy(other, trace))) return;
    append(this.#traces, trace.traceId, trace);
  }

  #addPart(record: JsonObject, source: SourceLog, line: number): void {
    const traceId = record.traceId as string;
    const trace = this.#recorded.get(traceId) ?? new RecordedTrace(traceId);
    this.#recorded.set(traceId, trace);
    trace.add(readPart(record, source, line, this.#pick));
  }

  #addStore(store: JsonObject, source: SourceLog, line: number): void {
    if (!source.check(VALIDATORS.store, store, line)) return;
    const sessions = this.#stores.get(source) ?? [];
    this.#stores.set(source, sessions);
    for (const record of store.sessions) {
      if (source.accept(VALIDATORS.session, record, line))
        sessions.push(readSession(record, source, line, this.#pick));
    }
  }

  #addOutput(output: Output, source: SourceLog): void {
    this.#outputs.push(output);
    const watch = this.#openWatches.get(source);
    if (watch && (output.sessionHash ?? watch.sessionHash) === watch.sessionHash && !output.page)
      watch.output = output;
    this.#openWatches.delete(source);
  }

  #addWatchEvent(record: JsonObject, source: SourceLog, line: number): void {
    let watch = this.#openWatches.get(source);
    if (!watch || record.type === 'watch.start') {
      watch = { events: [], source: source.at(line) };
      this.#watches.push(watch);
      this.#openWatches.set(source, watch);
    }
    addWatchEvent(watch, record, source, line, this.#pick);
  }

  #addMcpMessage(message: JsonObject, source: SourceLog, line: number): void {
    const log = this.#mcpLogs.get(source) ?? new McpLog(source, this.#pick);
    this.#mcpLogs.set(source, log);
    log.push(message, line);
  }
}

/** Of two copies of the store, the later knows more. */
function latestSessions(sessions: readonly Session[]): Map<string, Session> {
  const latest = new Map<string, Session>();
  for (const session of sessions) {
    const known = latest.get(session.hash);
    if (!known || (session.updatedAt ?? 0) > (known.updatedAt ?? 0)) latest.set(session.hash, session);
  }
  return latest;
}

/** Such as "agbrowse trace version 2"; undefined for a version that this release reads. */
function newerVersion(kind: RecordKind, record: JsonObject): string | undefined {
  const named = (name: string, version: unknown): string | undefined =>
    typeof version === 'number' && version > KNOWN_VERSION
      ? `agbrowse ${name} version ${version}`
      : undefined;
  if (kind === 'trace') return named('trace', record.traceVersion);
  if (kind === 'store') return named('session store', record.version);
  if (kind === 'eval') return named('eval result', record.schemaVersion);
  if (kind !== 'timeline') return undefined;
  return named('timeline', Number(TIMELINE_VERSION.exec(String(record.schemaVersion))?.[1]));
}
