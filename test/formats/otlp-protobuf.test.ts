import { expect, test } from 'vitest';
import { exportOf, reportOfLines, span } from '../support/otlp.ts';
import { reportOfFiles } from '../support/reports.ts';

// Written byte by byte, so that a wrong field number in the reader cannot cancel out.
const varint = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);
const field = (number, ...parts) => {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.from([...varint(number * 8 + 2), ...varint(body.length), ...body]);
};
const hex = (id = '') => Buffer.from(id, 'hex');
const time = (number, text) => [
  number * 8 + 1,
  ...hex(BigInt(text).toString(16).padStart(16, '0')).reverse(),
];
const pair = ({ key, value: { stringValue, intValue } }) =>
  field(9, field(1, key), field(2, intValue ? [24, ...varint(Number(intValue))] : field(1, stringValue)));
const encoded = (each) =>
  field(
    2,
    field(1, hex(each.traceId)),
    field(2, hex(each.spanId)),
    field(4, hex(each.parentSpanId)),
    field(5, each.name),
    time(7, each.startTimeUnixNano),
    time(8, each.endTimeUnixNano),
    ...each.attributes.map(pair),
    field(15, field(2, each.status.message ?? ''), [24, each.status.code ?? 0]),
  );
const request = (spans) => field(1, field(2, ...spans.map(encoded)));
const framed = (body) => Buffer.concat([hex(body.length.toString(16).padStart(8, '0')), body]);

const [traceId, rootId] = ['ab'.repeat(16), 'c1'.repeat(8)];
const attributes = {
  'gen_ai.operation.name': 'chat',
  'gen_ai.usage.input_tokens': 300,
  'gen_ai.usage.output_tokens': 0,
};
const root = span('planner', undefined, { traceId, spanId: rootId, error: 'Gave up' });
const chat = span('chat', rootId, { traceId, spanId: 'c2'.repeat(8), at: [1.25, 3], attributes });

test.each([
  ['one request', request([chat, root]), [[chat, root]]],
  [
    "the Collector's file",
    Buffer.concat([framed(request([chat])), framed(request([root]))]),
    [[chat], [root]],
  ],
])('%s gives the report of its JSON, under any name', async (_, bytes, exports) => {
  const report = await reportOfFiles({ 'spans.jsonl': bytes });
  expect(report.runs).toMatchObject([{ id: traceId, outcome: 'failed', usage: { inputTokens: 300 } }]);
  expect(report).toEqual(await reportOfLines(exports.map(exportOf)));
});

test('a file that is cut anywhere in its last request keeps the others, and is incomplete', async () => {
  const [first, last] = [framed(request([root])), framed(request([chat]))];
  for (const length of [1, 4, 20, last.length - 1]) {
    const report = await reportOfFiles({ 'spans.pb': Buffer.concat([first, last.subarray(0, length)]) });
    expect(report).toMatchObject({
      complete: false,
      runs: [{ steps: [{ id: rootId }] }],
      sources: [{ problems: [{ code: 'torn-record', line: 2 }] }],
    });
  }
});

test('JSON after a blank line is not taken for protobuf', async () => {
  const report = await reportOfFiles({ 'spans.json': `\n${JSON.stringify(exportOf([root]), null, 2)}` });
  expect(report).toMatchObject({ complete: true, runs: [{ id: traceId }] });
});
