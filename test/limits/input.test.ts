import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../src/input/limits.ts';
import { readScreenshot } from '../../src/input/screenshot.ts';
import { run } from '../support/command.ts';
import { fixture, folderWith, jsonLines, ROOT } from '../support/files.ts';
import { tarOf, zipOf, zstdOf } from '../support/packing.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';
import { commandsTrace, governedCall } from '../support/traces.ts';

const trace = commandsTrace([['build']]);
const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
const heapOf = (mebibytes) => ({ NODE_OPTIONS: `--max-old-space-size=${mebibytes}` });
const TOO_LONG = /:\d: one record is longer than the limit of [\d,]+ characters; remove it/;
const NO_ROOM = /memory limit of \d+ MiB; .* NODE_OPTIONS=--max-old-space-size=\d+/;

function expectRefusal({ status, stderr }, message) {
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  expect(status).toBe(2);
}

function lowerLimit(name, value) {
  const spy = vi.spyOn(LIMITS, name, 'get').mockReturnValue(value);
  onTestFinished(() => spy.mockRestore());
}

test.each([
  [
    'a line of 300 MB, packed',
    () => Buffer.concat([gzipSync(trace), ...Array(300).fill(gzipSync('x'.repeat(1e6)))]),
    TOO_LONG,
  ],
  ['blank lines, packed', () => gzipSync(trace + '\n'.repeat(2e6)), /limit of 1,000,000 lines in a row/],
  ['a record of millions of objects', () => `{"a":[${'{},'.repeat(2e6)}{}]}`, NO_ROOM],
  ['a deep stored report', () => `{"reportVersion":1,"runs":${nested(1e6)}}`, /:1: .* limit of 1,000 levels/],
  [
    'more steps than fit',
    () => jsonLines(Array.from({ length: 60_000 }, (_, index) => governedCall({ runId: `run-${index}` }))),
    NO_ROOM,
  ],
])('%s: refused within a small heap', (_, content, message) => {
  expectRefusal(run(['input'], { cwd: folderWith({ input: content() }), env: heapOf(64) }), message);
});

test.each([
  ['"$0" "$1" /dev/zero', /in no known trace format/],
  ['tr "\\0" x < /dev/zero | "$0" "$1" -', TOO_LONG],
  ['yes {} | "$0" "$1" -', /no known record within the limit/],
  ['yes | "$0" "$1" -', /limit of 1,000,000 lines/],
  ['"$0" "$1" trace --results /dev/zero', /limit of 256.0 MB/],
])('the endless input of %s is refused', (script, message) => {
  const bin = join(ROOT, 'scripts', 'render-trace-report.mjs');
  const options = { cwd: folderWith({ trace }), env: { ...process.env, ...heapOf(64) }, encoding: 'utf8' };
  expectRefusal(spawnSync('sh', ['-c', script, process.execPath, bin], options), message);
});

test('an array may be longer than the limit on one record', () => {
  const record = { ...governedCall({}), padding: 'x'.repeat(100_000) };
  const cwd = folderWith({ 'a.json': Array(150).fill(record) });
  const { stdout } = run(['a.json', '--format', 'json'], { cwd, env: heapOf(64) });
  expect(JSON.parse(stdout).sources).toMatchObject([{ records: 150, damaged: 0 }]);
});

test.each([
  [999, []],
  [1000, [{ line: 1, message: expect.stringContaining('limit of 1,000 levels') }]],
  [1e6, [{ line: 1, message: expect.stringContaining('limit of 1,000 levels') }]],
])('a field nested %d deep costs at most its record', async (levels, problems) => {
  const [first, second] = ['a', 'b'].map((runId) => JSON.stringify(governedCall({ runId })));
  const text = `{"extra":${nested(levels)},${first.slice(1)}\n${second}`;
  const { sources } = await reportOfFiles({ 'a.jsonl': text }, { includeContent: true });
  expect(sources).toMatchObject([{ records: 2 - problems.length, problems }]);
});

test('deep XML is refused', async () => {
  const folder = folderWith({ trace, 'junit.xml': '<testsuite>'.repeat(1e6) });
  await expect(reportOf(folder, { results: [join(folder, 'junit.xml')] })).rejects.toThrow(
    'junit.xml:1: it is nested deeper than the limit of 1,000 levels',
  );
});

test('a gzip file that unpacks past the limit is refused', async () => {
  lowerLimit('unpackedBytes', 1e6);
  await expect(reportOfFiles({ 'a.gz': gzipSync(trace.repeat(3000)) })).rejects.toThrow('limit of 1.0 MB');
});

test.each([
  [
    '8 times over',
    () => Array.from({ length: LIMITS.packings + 1 }).reduce((inner) => zipOf([['z', inner]]), trace),
  ],
  ['100,000 entries', () => zipOf([['t', tarOf(Array(LIMITS.archiveEntries).fill(['x.md', '']))]])],
  ['500 times its size', () => zstdOf(...Array(3000).fill(['\n', 131_072]).flat())],
])('past the limit of %s, a named archive is refused, and one in a folder is a loss', async (limit, make) => {
  const folder = folderWith({ night: make(), 'ok.jsonl': trace });
  await expect(reportOf(join(folder, 'night'))).rejects.toThrow(limit);
  expect((await reportOf(folder)).sources).toMatchObject([
    { path: 'night', problems: [{ code: 'unusable-path', message: expect.stringContaining(limit) }] },
    { path: 'ok.jsonl' },
  ]);
});

test('a folder of too many files is refused', async () => {
  lowerLimit('filesInFolder', 2);
  expect((await reportOfFiles({ 'a/1': trace, 'b/2': '' })).runs).toHaveLength(1);
  await expect(reportOfFiles({ 'a/1': trace, 'b/2': '', 'c/3': '' })).rejects.toThrow('limit of 2 files');
});

test('a pipe, socket or device is passed over in a folder, as a companion and as a screenshot', async () => {
  const folder = folderWith();
  cpSync(fixture('claude-code/rounding-fixed'), folder, { recursive: true });
  const subagent = join(folder, 'session/subagents/agent-a1.jsonl');
  rmSync(subagent);
  execFileSync('mkfifo', [subagent, join(folder, 'agent-b.jsonl'), join(folder, 'shot.png')]);
  symlinkSync('/dev/zero', join(folder, 'agent-c.jsonl'));
  const server = createServer().listen(join(folder, 'agent-d.jsonl'));
  onTestFinished(() => void server.close());
  await once(server, 'listening');

  const session = join(folder, 'session.jsonl');
  for (const path of [folder, session]) {
    const paths = (await reportOf(path)).sources.map((source) => source.path);
    expect(paths).toEqual(['session.jsonl', 'session/subagents/agent-a1.meta.json']);
  }
  for (const name of ['shot.png', 'agent-c.jsonl', 'agent-d.jsonl'])
    expect(readScreenshot(name, session)).toHaveProperty('refusal');
});
