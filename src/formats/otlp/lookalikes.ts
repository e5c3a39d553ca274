import { isObject, type JsonObject } from '../../input/json.ts';

/** Names a format that holds spans too and is easily taken for OTLP/JSON. */
export function lookalikeOf({ data, context, start_time: start }: JsonObject): string | undefined {
  const trace: unknown = Array.isArray(data) ? data[0] : undefined;
  if (isObject(trace) && 'traceID' in trace && 'spans' in trace) return 'Jaeger JSON';
  if (start !== undefined && isObject(context) && 'trace_id' in context && 'span_id' in context)
    return "an OpenTelemetry SDK's console output";
  return undefined;
}
