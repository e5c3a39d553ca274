import {
  appendFileSync,
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspaceRecorder } from '../../src/record/index.ts';
import { jsonOf, output, run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { eventsIn, reportOn, TRACE, tracedWorkspace, traceText } from '../support/workspace.ts';

const debug = (cwd, ...args) => output(['debug', ...args], { cwd });
const manifestIn = (cwd) => readFileSync(join(cwd, 'package.json'), 'latin1');

function recorded() {
  const cwd = tracedWorkspace({ 'src/a.txt': '' });
  const recorder = createWorkspaceRecorder({ cwd });
  recorder.invocation(['agent'], () =>
    ['a', 'a', 'b'].forEach((node) => recorder.evaluated({ status: 'actionable', route: { node } })),
  );
  return cwd;
}

test.each([
  [
    '{\n  "z": 1.0,\n  "1": [1,2]\n}\n',
    '{\n  "z": 1.0,\n  "1": [1,2],\n  "context": {\n    "debug": true\n  }\n}\n',
  ],
  [
    '\xEF\xBB\xBF{\r\n\t"a": "\xE9"\r\n}',
    '\xEF\xBB\xBF{\r\n\t"a": "\xE9",\r\n\t"context": {\r\n\t\t"debug": true\r\n\t}\r\n}',
  ],
  ['{"a":1}', '{"a":1,"context": { "debug": true }}'],
  ['{\n}\n', '{"context": { "debug": true }\n}\n'],
  ['{ "context": {}, "a": 1 }', '{ "context": {"debug": true}, "a": 1 }'],
  ['{"context": {\n  "project": true\n}}', '{"context": {\n  "project": true,\n  "debug": true\n}}'],
])('enable adds only the setting to %j, and disable gives it back', (original, enabled) => {
  const cwd = folderWith({ 'package.json': Buffer.from(original, 'latin1') });
  for (const [command, expected] of [
    ['enable', enabled],
    ['disable', original],
  ]) {
    debug(cwd, command);
    expect(manifestIn(cwd)).toBe(expected);
    expect(run(['debug', command], { cwd }).stderr).toContain('already');
    expect(manifestIn(cwd)).toBe(expected);
  }
  expect(readdirSync(cwd)).toEqual(['package.json']);
});

test('a false or repeated setting is switched too', () => {
  const cwd = folderWith({ 'package.json': '{"context":{"debug":true, "a":1,"debug":false}}' });
  expect(JSON.parse(debug(cwd, 'enable', '--format', 'json')).enabled).toBe(true);
  debug(cwd, 'disable');
  expect(manifestIn(cwd)).toBe('{"context":{"a":1}}');
});

test('a linked package.json keeps its link and mode', () => {
  const cwd = folderWith({ 'real.json': {} });
  chmodSync(join(cwd, 'real.json'), 0o664);
  symlinkSync('real.json', join(cwd, 'package.json'));
  debug(cwd, 'enable');
  expect(lstatSync(join(cwd, 'package.json')).isSymbolicLink()).toBe(true);
  expect(statSync(join(cwd, 'real.json')).mode & 0o777).toBe(0o664);
  expect(manifestIn(cwd)).toContain('debug');
});

test.each([
  [{}, 'no package.json'],
  [{ 'package.json': '{\n"a": 1,\n}' }, 'package.json:3: This is not valid JSON'],
  [{ 'package.json': '' }, 'not valid JSON'],
  [{ 'package.json': '[]' }, 'not a JSON object'],
  [{ 'package.json': '{\n"context": null}' }, 'package.json:2: "context" is not an object'],
  [{ 'package.json': Buffer.from('\uFEFF{}', 'utf16le') }, 'UTF-16'],
])('enable explains what is wrong with %j', (files, message) => {
  const { status, stderr } = run(['debug', 'enable'], { cwd: folderWith(files) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('switching leaves the trace alone, and status finds it from a subfolder', () => {
  const cwd = recorded();
  const before = traceText(cwd);
  for (const command of ['disable', 'enable', 'disable']) debug(join(cwd, 'src'), command);
  expect(JSON.parse(debug(join(cwd, 'src'), 'status'))).toEqual({
    protocol: 'context.debug.status.v1',
    enabled: false,
    trace_id: eventsIn(cwd)[0].trace_id,
    event_count: 5,
    counts: { 'cli.invoked': 1, 'agent-graph.evaluated': 3, 'cli.completed': 1 },
    paths: { events: `${TRACE}/events.jsonl`, state: `${TRACE}/state.json`, replay: `${TRACE}/replay.json` },
  });
  expect(traceText(cwd)).toBe(before);
});

test('an export is a replay that renders, and says what it dropped', () => {
  const cwd = recorded();
  appendFileSync(join(cwd, TRACE, 'events.jsonl'), '\n{"schema":"cont');
  const { stdout, stderr } = run(['debug', 'export', '--output', '.tmp/new/r.json'], {
    cwd: join(cwd, 'src'),
  });
  expect(JSON.parse(stdout)).toMatchObject({
    output: '.tmp/new/r.json',
    event_count: 5,
    transition_count: 2,
  });
  expect(stderr).toContain('dropped 1 damaged line');
  expect(jsonOf(join(cwd, '.tmp/new/r.json')).runs[0].transitions).toHaveLength(2);
});

test.each([
  'out.json',
  '.tmp',
  '.tmp-other/out.json',
  '.tmp/../out.json',
  '.tmp/away/out.json',
  '.tmp/manifest',
  '.tmp/broken',
  '.tmp/context-runtime',
  '.tmp/trace/state.json',
  `${TRACE}/events.jsonl`,
  `${TRACE}/.write.lock/out.json`,
])('an export to %s is refused', (path) => {
  const cwd = recorded();
  const links = {
    away: '..',
    manifest: '../package.json',
    broken: '../out.json',
    trace: 'context-runtime/debug',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, '.tmp', name));
  const { status, stderr } = run(['debug', 'export', '--output', path], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('Cannot export')]);
  expect(existsSync(join(cwd, 'out.json'))).toBe(false);
});

test('a stretch with tracing off shows once recording goes on', () => {
  const cwd = recorded();
  for (const command of ['disable', 'enable']) debug(cwd, command);
  expect(reportOn(cwd).complete).toBe(true);
  createWorkspaceRecorder({ cwd }).invocation(['agent'], () => {});
  expect(eventsIn(cwd).slice(5)).toMatchObject([
    { sequence: 6, kind: 'debug.disabled' },
    { sequence: 7, kind: 'cli.invoked' },
    { sequence: 8, kind: 'cli.completed' },
  ]);
  expect(reportOn(cwd)).toMatchObject({ complete: false, outcome: 'ok' });
});

test('status says when tracing is off because package.json is broken', () => {
  const cwd = folderWith({ 'package.json': '{ "context": { "debug": true }, }' });
  const { stdout, stderr } = run(['debug', 'status'], { cwd });
  expect(JSON.parse(stdout).enabled).toBe(false);
  expect(stderr).toContain('package.json cannot be read as a JSON object');
});

test('neither the recorder nor an export writes a prompt or a key', () => {
  const [cwd, prompt, key] = [tracedWorkspace(), 'when does the orchard lease run out', 'k9x2m4p7q1z8'];
  const argv = ['ask', '-p', prompt, '--api-key', key];
  const shown = ['ask', '-p', '[withheld]', '--api-key', '[redacted]'];
  createWorkspaceRecorder({ cwd }).invocation(argv, () => {});
  const invoked = eventsIn(cwd).find(({ kind }) => kind === 'cli.invoked');
  expect(invoked.data.argv).toEqual(shown);

  const unmasked = { ...invoked, sequence: 9, data: { argv, error: `${key} may not ask ${prompt}` } };
  appendFileSync(join(cwd, TRACE, 'events.jsonl'), `${JSON.stringify(unmasked)}\n`);
  debug(cwd, 'export');
  const { events } = JSON.parse(readFileSync(join(cwd, TRACE, 'replay.json'), 'utf8'));
  expect(events.at(-1).data).toEqual({ argv: shown, error: '[redacted] may not ask [redacted]' });
});

test("an export keeps only the diagnostics of a command's output", () => {
  const cwd = tracedWorkspace();
  createWorkspaceRecorder({ cwd }).invocation(['build'], () => {});
  const data = {
    receipt: { stderr: { tail: 'the orchard lease is void\ncat: gone: No such file or directory' } },
  };
  appendFileSync(
    join(cwd, TRACE, 'events.jsonl'),
    `${JSON.stringify({ ...eventsIn(cwd).at(-1), sequence: 9, data })}\n`,
  );
  debug(cwd, 'export');
  const { events } = JSON.parse(readFileSync(join(cwd, TRACE, 'replay.json'), 'utf8'));
  expect(events.at(-1).data.receipt.stderr).toEqual({ tail: 'cat: gone: No such file or directory' });
});
