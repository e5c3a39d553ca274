import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture, jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';

const refusal = { jsonrpc: '2.0', id: 1, error: { code: -32000, message: 'browser closed' } };

test('any JSON-RPC error answers a tool call', async () => {
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'web_ai_snapshot' } };
  const report = await reportOfFiles({ log: jsonLines([call, refusal]) });
  expect(report).toMatchObject({ outcome: 'failed', complete: true });
  expect(report.diagnosis.headline).toContain('browser closed');
});

test.each([
  [{ id: 2, error: { code: -32602 } }, 'failed'],
  [{ id: 2, error: { code: -32601 } }, 'ok'],
  [{ id: null, error: { code: -32700 } }, 'ok'],
])("with only the server's side, a log that ends on %j is %s", async (last, outcome) => {
  const messages = [{ id: 1, result: { content: [] } }, last].map((each) => ({ jsonrpc: '2.0', ...each }));
  expect((await reportOfFiles({ log: jsonLines(messages) })).outcome).toBe(outcome);
});

test("another program's JSON-RPC log is no trace", async () => {
  await expect(reportOfFiles({ log: jsonLines([refusal]) })).rejects.toThrow('Found no run');
});

test('a torn trace does not open the whole session store', async () => {
  const store = readFileSync(fixture('agbrowse', 'answer-timeout', 'web-ai-sessions.json'));
  const files = { 'web-ai-sessions.json': store, 'trace.jsonl': '{"traceVersion":1,"traceId":"ab' };
  await expect(reportOfFiles(files)).rejects.toThrow('Nothing usable in trace.jsonl:1');
});
