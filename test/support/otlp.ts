import { jsonLines } from './files.ts';
import { reportOfFiles } from './reports.ts';

const nanoseconds = (milliseconds) => String(1_777_456_800_000_000_000n + BigInt(milliseconds * 1e6));

export const pairs = (attributes) =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'number' ? { intValue: String(value) } : { stringValue: value },
  }));

/** A span whose id is its name. */
export function span(
  name,
  parentSpanId?,
  { at = [0, 10], attributes = {}, error = undefined, ...more } = {},
) {
  return {
    traceId: 'trace-1',
    spanId: name,
    parentSpanId,
    name,
    startTimeUnixNano: nanoseconds(at[0]),
    endTimeUnixNano: nanoseconds(at[1]),
    attributes: pairs(attributes),
    status: error === undefined ? {} : { code: 2, message: error },
    ...more,
  };
}

export const exportOf = (spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
export const reportOfLines = (records, options?) =>
  reportOfFiles({ 'spans.jsonl': jsonLines(records) }, options);
export const reportOfSpans = (spans, options?) => reportOfLines([exportOf(spans)], options);
export const runOfSpans = async (spans, options?) => (await reportOfSpans(spans, options)).runs[0];
export const links = ({ steps }) => steps.map(({ id, parentId }) => (parentId ? `${parentId}>${id}` : id));
export const TOOL = { 'gen_ai.operation.name': 'execute_tool' };

export const AGENT = { 'gen_ai.operation.name': 'invoke_agent' };
export const CHAT = { 'gen_ai.operation.name': 'chat' };
