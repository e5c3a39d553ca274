import type { JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import type { DraftRun } from '../../model/draft.ts';
import { compareText } from '../../report/order.ts';
import { remembered } from '../../common/remembered.ts';
import type { Location } from '../../model/report.ts';
import type { Intake } from '../../redact/intake.ts';
import type { Reducer } from '../format.ts';
import { Attributes } from './attributes.ts';
import { remarksOf, type Oddity } from './remarks.ts';
import { lookalikeOf } from './lookalikes.ts';
import { learnHidden } from './private-parts.ts';
import { exportIn, is, OTHER_SIGNALS, type SpanRecord } from './records.ts';
import { draftRun } from './run.ts';
import { copySpan, nanosecondsOf, type Service, type Trace } from './span.ts';
import { draftStep, stepOf } from './step.ts';
import { buildTree } from './tree.ts';

interface TraceDraft {
  run: DraftRun;
  oddities: Oddity[];
}

const serviceOf = remembered((name?: string, version?: string): Service => ({ name, version }));

/** Files each span under its trace. Spans are written as they end, so no tree is built before the last. */
export class OtlpReducer implements Reducer {
  readonly #traces = new Map<string, Trace>();
  /** Of the traces that got no span since they were drafted. */
  readonly #drafts = new Map<Trace, TraceDraft>();
  readonly #repeats: Oddity[] = [];
  readonly #lookalikeFiles = new Set<SourceLog>();

  constructor(private readonly intake: Intake) {}

  push(record: JsonObject, source: SourceLog, line: number): void {
    const lookalike = lookalikeOf(record);
    if (lookalike) return this.#rejectLookalike(lookalike, source, line);
    for (const signal of OTHER_SIGNALS) if (signal in record) source.countUnknownKind(signal);
    if (record.status === 'PARTIAL')
      source.damage(line, 'torn-record', 'Tempo returned only a part of this trace.');
    const document = exportIn(record);
    if (!source.check(is.export, document, line)) return;
    for (const batch of document.resourceSpans ?? document.batches ?? []) this.#addBatch(batch, source, line);
  }

  finish(isLast = false): { runs: DraftRun[]; remarks: Remark[] } {
    const oddities = this.#repeats.slice();
    // In the order read, so that what is next in time is also next in memory.
    const runs = Array.from(this.#traces.values(), (trace) => {
      const draft = this.#drafts.get(trace) ?? draftTrace(trace, isLast);
      for (const oddity of draft.oddities) oddities.push(oddity);
      if (isLast) this.#traces.delete(trace.id);
      else this.#drafts.set(trace, draft);
      return draft.run;
    });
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
    const service = serviceOf(resource.label('service.name'), resource.label('service.version'));
    const location = source.at(line);
    learnHidden(resource.unread, this.intake);
    for (const scope of batch.scopeSpans ?? batch.instrumentationLibrarySpans ?? []) {
      if (!source.check(is.scopeSpans, scope, line)) continue;
      for (const span of scope.spans ?? [])
        if (source.accept(is.span, span, line)) this.#addSpan(span, service, location);
    }
  }

  #addSpan(record: SpanRecord, service: Service, source: Location): void {
    const id = String(record.traceId);
    let trace = this.#traces.get(id);
    if (!trace) this.#traces.set(id, (trace = { id, spans: new Map(), prompts: new Set() }));
    const known = trace.spans.get(String(record.spanId));
    if (known) {
      const isSame =
        known.start === nanosecondsOf(record.startTimeUnixNano) &&
        known.end === nanosecondsOf(record.endTimeUnixNano);
      this.#repeats.push({ code: isSame ? 'repeat' : 'reused-id', ...source });
      return;
    }
    const span = copySpan(record, { service, source }, trace.prompts, this.intake);
    trace.spans.set(span.id, span);
    this.#drafts.delete(trace);
  }
}

function draftTrace(trace: Trace, isLast: boolean): TraceDraft {
  const nodes = buildTree(trace.spans.values());
  const oddities: Oddity[] = [];
  for (const { detached, span } of nodes) if (detached) oddities.push({ code: detached, ...span.source });
  return { run: draftRun(trace, nodes, nodes.map(isLast ? draftStep : stepOf)), oddities };
}
