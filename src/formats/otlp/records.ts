/* The records of schemas/otlp.schema.json, as far as they are read. */
import { isObject, type JsonObject } from '../../input/json.ts';
import { validatorFor } from '../../input/validation.ts';

export const OTHER_SIGNALS = ['resourceLogs', 'resourceMetrics'] as const;

/** Tempo's API v2 wraps an export in `trace`, and Jaeger's v3 in `result`. */
export function exportIn(record: JsonObject): JsonObject {
  const inner = record.trace ?? record.result;
  return isObject(inner) && 'resourceSpans' in inner ? inner : record;
}

/** Hex, base64 or decimal, and never decoded. */
type Id = string | number;

export interface SpanRecord {
  traceId: Id;
  spanId: Id;
  parentSpanId?: Id;
  name?: string;
  startTimeUnixNano?: string | number;
  endTimeUnixNano?: string | number;
  attributes?: unknown[];
  events?: { name?: string; attributes?: unknown[] }[];
  status?: { code?: string | number; message?: string };
}

interface ResourceSpans {
  resource?: { attributes?: unknown[] };
  scopeSpans?: unknown[];
  instrumentationLibrarySpans?: unknown[];
}

export const is = {
  export: validatorFor<{ resourceSpans?: unknown[]; batches?: unknown[] }>('otlp#export'),
  resourceSpans: validatorFor<ResourceSpans>('otlp#resourceSpans'),
  scopeSpans: validatorFor<{ spans?: unknown[] }>('otlp#scopeSpans'),
  span: validatorFor<SpanRecord>('otlp#span'),
};
