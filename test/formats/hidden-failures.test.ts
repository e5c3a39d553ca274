// Failures and stops that a log tells only in passing.
import { expect, test } from 'vitest';
import * as claude from '../support/claude-code.ts';
import * as codex from '../support/codex.ts';
import { jsonLines } from '../support/files.ts';
import { exportOf, pairs, reportOfLines, runOfSpans, span, TOOL } from '../support/otlp.ts';
import { reportOfFiles } from '../support/reports.ts';

const claudeRun = async (...records) =>
  (await reportOfFiles({ 'log.jsonl': jsonLines(claude.chain([claude.user('Go'), ...records])) })).runs[0];
const firstCall = ({ steps }) => steps.find(({ kind }) => kind === 'call');

test.each([
  ['Prompt is too long', { how: 'limit', limit: 'context' }],
  ["API Error: Claude's response exceeded the 8000 output token maximum.", { how: 'limit', limit: 'tokens' }],
  ['API Error: this request appears to violate our Usage Policy', { how: 'refusal' }],
  ['API Error: 400 Output blocked by content filtering policy', { how: 'filtered' }],
])('Claude Code is stopped by "%s"', async (text, ending) => {
  const run = await claudeRun({ ...claude.answer('1', text), isApiErrorMessage: true });
  expect(run).toMatchObject({ outcome: 'stopped', ending });
});

test.each([
  ['Command running in background with ID: b7', undefined, 'left running'],
  ['half', { interrupted: true }, 'interrupted'],
])("Claude Code's result %j is unfinished", async (text, toolUseResult, cutShort) => {
  const run = await claudeRun(
    claude.call('1', 'Bash', { command: 'make' }),
    claude.result('1', text, { toolUseResult }),
    claude.answer('2'),
  );
  expect(firstCall(run)).toMatchObject({ status: 'unfinished', call: { cutShort } });
});

test.each([
  ['command timed out after 9000 milliseconds', 'failed'],
  ['{"content":[],"isError":true}', 'failed'],
  ['{"content":[],"isError":false}', 'ok'],
  [{ content: 'no', success: false }, 'failed'],
  ['Script terminated\nWall time 1 seconds\nOutput:\n', 'unfinished'],
  [codex.exited(0, '{"isError":true}'), 'ok'],
])("Codex's result %j is %s", async (output, status) => {
  const report = await codex.reportOfTurn([codex.call('1', 'find', {}), codex.result('1', output)]);
  expect(codex.callsOf(report)[0].status).toBe(status);
});

test.each([
  ['{"error":{"message":"no such tree"}}', 'failed'],
  ['{"error":null}', 'ok'],
  ['{"ok":false}', 'failed'],
  ['Exit code: 2\nno', 'failed'],
  ['Exit code: 0', 'ok'],
  ["{'stdout': '', 'exit_code': 2}", 'failed'],
  ["CompletedProcess(args=['ls'], returncode=1)", 'failed'],
])("a span's result %j is %s", async (result, status) => {
  const attributes = { ...TOOL, 'gen_ai.tool.call.result': result };
  expect(firstCall(await runOfSpans([span('find', undefined, { attributes })])).status).toBe(status);
});

test.each([
  ['  3 passed (2.1s)', undefined],
  ['\n  3 passed (2.1s)', { passed: 3, failed: 0 }],
])("Playwright's %j counts only if nothing is cut off above it", async (text, tests) => {
  const run = await claudeRun(
    claude.call('1', 'Bash', { command: 'npx playwright test | tail' }),
    claude.result('1', text),
  );
  expect(firstCall(run).tests).toEqual(tests);
});

test("Codex's spans say that they lack exit codes", async () => {
  const [spans] = exportOf([span('shell', undefined, { attributes: TOOL })]).resourceSpans;
  const resource = { attributes: pairs({ 'service.name': 'codex_exec' }) };
  const { runs } = await reportOfLines([{ resourceSpans: [{ ...spans, resource }] }]);
  expect(runs[0].lacks).toEqual(['exit codes']);
});
