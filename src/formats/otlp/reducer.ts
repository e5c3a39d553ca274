import { isDeepStrictEqual } from 'node:util';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Step } from '../../model/report.ts';
import type { Intake } from '../../redact/intake.ts';
import { compareText } from '../../report/order.ts';
import type { Reducer } from '../format.ts';
import { Attributes, decode } from './attributes.ts';
import { lookalikeOf } from './lookalikes.ts';
import { hide, Notes, type Intakes } from './notes.ts';
import { exportIn, is, type SpanRecord } from './records.ts';
import { remarksOf, type Oddity } from './remarks.ts';
import { draftRun } from './run.ts';
import { copySpan, idOf, nanosecondsOf, type Origin, type Span } from './span.ts';
import { buildTree } from './tree.ts';

interface Trace {
  id: string;
  spans: Map<string, Span>;
  /** What log records tell, by the id of their span, which may come before or after them. */
  logged: Map<string, Notes>;
  intakes: Intakes;
  /** The last resource whose attributes were withheld. */
  resource?: Attributes;
  draft?: { run: DraftRun; oddities: Oddity[] };
  hasChanged: boolean;
}

/** Files each span under its trace. Spans are written as they end, so no tree is built before the last. */
export class OtlpReducer implements Reducer {
  readonly #traces = new Map<string, Trace>();
  readonly #repeats: Oddity[] = [];
  readonly #lookalikeFiles = new Set<SourceLog>();

  constructor(private readonly intake: Intake) {}

  push(record: JsonObject, source: SourceLog, line: number): void {
    const lookalike = lookalikeOf(record);
    if (lookalike) return this.#rejectLookalike(lookalike, source, line);
    if ('resourceMetrics' in record) source.countUnknownKind('resourceMetrics');
    if (record.status === 'PARTIAL')
      source.damage(line, 'torn-record', 'Tempo returned only a part of this trace.');
    const document = exportIn(record);
    if (!source.check(is.export, document, line)) return;
    for (const batch of document.resourceSpans ?? document.batches ?? []) this.#addBatch(batch, source, line);
    for (const batch of document.resourceLogs ?? []) this.#addLogs(batch, source, line);
  }

  finish(isLast = false): { runs: DraftRun[]; remarks: Remark[] } {
    const oddities = this.#repeats.slice();
    const runs: DraftRun[] = [];
    for (const trace of this.#traces.values()) {
      if (trace.hasChanged && trace.spans.size > 0) redraft(trace);
      if (isLast) this.#traces.delete(trace.id);
      if (!trace.draft) continue;
      for (const oddity of trace.draft.oddities) oddities.push(oddity);
      runs.push(trace.draft.run);
    }
    return { runs: runs.sort((a, b) => compareText(a.id, b.id)), remarks: remarksOf(oddities) };
  }

  #rejectLookalike(name: string, source: SourceLog, line: number): void {
    if (this.#lookalikeFiles.has(source)) return;
    this.#lookalikeFiles.add(source);
    const advice = "export the spans with the OpenTelemetry Collector's file exporter";
    source.damage(line, 'other-format', `This is ${name}, not OTLP/JSON; ${advice}.`);
  }

  /** Each level is checked apart, so that a fault costs no more than what it holds. */
  #addBatch(batch: unknown, source: SourceLog, line: number): void {
    if (!source.check(is.resourceSpans, batch, line)) return;
    const resource = new Attributes(batch.resource?.attributes);
    const [service, version] = [resource.label('service.name'), resource.label('service.version')];
    for (const group of batch.scopeSpans ?? batch.instrumentationLibrarySpans ?? []) {
      if (!source.check(is.scopeSpans, group, line)) continue;
      const library = group.scope ?? group.instrumentationLibrary;
      const scope = isObject(library) ? String(library.name) : undefined;
      const origin = { service, version, scope, source: source.at(line) };
      for (const span of group.spans ?? [])
        if (source.accept(is.span, span, line)) this.#addSpan(span, origin, resource);
    }
  }

  #addSpan(record: SpanRecord, origin: Origin, resource: Attributes): void {
    const trace = this.#traceOf(record.traceId);
    const known = trace.spans.get(idOf(record.spanId));
    if (known) {
      const isSame =
        known.start === nanosecondsOf(record.startTimeUnixNano) &&
        known.end === nanosecondsOf(record.endTimeUnixNano);
      this.#repeats.push({ code: isSame ? 'repeat' : 'reused-id', ...origin.source });
      return;
    }
    if (trace.resource !== resource) hide(resource.unread, trace.intakes);
    trace.resource = resource;
    const span = copySpan(record, origin, trace.intakes);
    trace.spans.set(span.id, span);
  }

  #addLogs(batch: unknown, source: SourceLog, line: number): void {
    if (!source.check(is.resourceLogs, batch, line)) return;
    for (const log of batch.scopeLogs?.flatMap(({ logRecords }) => logRecords ?? []) ?? []) {
      if (!log.traceId || !log.spanId) {
        source.countUnknownKind('resourceLogs');
        continue;
      }
      source.records++;
      const { logged, intakes } = this.#traceOf(log.traceId);
      const notes = logged.get(idOf(log.spanId)) ?? new Notes(intakes);
      logged.set(idOf(log.spanId), notes);
      const attributes = new Attributes(log.attributes);
      const name = attributes.label('event.name') ?? log.eventName ?? '';
      notes.addEvent(name, attributes, 'model', decode(log.body) ?? undefined);
    }
  }

  /** For a record that is about to join it. */
  #traceOf(recordedId: string | number): Trace {
    const id = idOf(recordedId);
    const trace = this.#traces.get(id) ?? {
      id,
      spans: new Map(),
      logged: new Map(),
      intakes: { report: this.intake, run: this.intake.forRun() },
      hasChanged: true,
    };
    trace.hasChanged = true;
    this.#traces.set(id, trace);
    return trace;
  }
}

function redraft(trace: Trace): void {
  const nodes = buildTree(trace.spans.values(), trace.logged);
  const oddities = nodes.flatMap(({ detached: code, span }) => (code ? { code, ...span.origin.source } : []));
  const run = draftRun(trace.id, nodes, trace.intakes.run);
  if (trace.draft) run.steps = keepingUnchanged(run.steps, trace.draft.run.steps);
  trace.draft = { run, oddities };
  trace.hasChanged = false;
}

function keepingUnchanged(steps: readonly Step[], earlier: readonly Step[]): Step[] {
  const byId = new Map(earlier.map((step) => [step.id, step]));
  return steps.map((step) => (isDeepStrictEqual(step, byId.get(step.id)) ? byId.get(step.id)! : step));
}
