/* The records of schemas/otlp.schema.json, as far as they are read. */
import { validatorFor } from '../../input/validation.ts';

export const OTHER_SIGNALS = ['resourceLogs', 'resourceMetrics'] as const;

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
