import { isObject, type JsonObject } from '../../input/json.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';

export const OTHER_SIGNALS = ['resourceLogs', 'resourceMetrics'] as const;

/** Tempo's API v2 wraps an export in `trace`, and Jaeger's v3 in `result`. */
export function exportIn(record: JsonObject): JsonObject {
  const inner = record.trace ?? record.result;
  return isObject(inner) && 'resourceSpans' in inner ? inner : record;
}

export type SpanRecord = RecordOf<'otlp#span'>;

export const is = {
  export: validatorFor('otlp#export'),
  resourceSpans: validatorFor('otlp#resourceSpans'),
  scopeSpans: validatorFor('otlp#scopeSpans'),
  resourceLogs: validatorFor('otlp#resourceLogs'),
  span: validatorFor('otlp#span'),
};
