import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jsonOf, output, run, writeHtml } from '../support/command.ts';
import { fixture, folderWith, jsonLines } from '../support/files.ts';
import { commandsTrace, DEMO, governedCall } from '../support/traces.ts';

const failing = commandsTrace([['build'], 'E_DISK: no space left']);
const day = (number) => Date.UTC(2026, 2, number);
const threeRuns = () =>
  folderWith({
    'first.json': governedCall({ runId: 'run-a', capability: 'git.status', timestamp: day(1) }),
    'second.json': governedCall({ runId: 'run-b', capability: 'git.diff', timestamp: day(2) }),
    'third.json': governedCall({ runId: 'run-c', capability: 'git.log', timestamp: day(3) }),
  });

describe('where the report goes', () => {
  test('by default HTML goes to trace-report.html, Markdown to stdout, and the path to stderr', () => {
    const cwd = folderWith();
    const { status, stdout, stderr } = run([DEMO], { cwd });
    expect(status).toBe(0);
    expect(readdirSync(cwd)).toEqual(['trace-report.html']);
    expect(readFileSync(join(cwd, 'trace-report.html'), 'utf8')).toMatch(/^<!doctype html>/i);
    expect(stdout).toBe(output([DEMO, '--format', 'markdown']));
    expect(stderr).toMatch(/^Wrote trace-report\.html \([\d.]+ kB\)\n$/);
  });

  test.each([
    ['out.JSON', '{"reportVersion":1,'],
    ['out.md', '## Failed: '],
  ])('the extension of %s picks the format', (name, start) => {
    const cwd = folderWith();
    expect(output([DEMO, '-o', name], { cwd })).toBe('');
    expect(readFileSync(join(cwd, name), 'utf8').slice(0, start.length)).toBe(start);
  });

  test('- reads standard input and writes standard output', () => {
    expect(output(['-', '-o', '-'], { input: failing })).toContain('E_DISK: no space left');
    expect(JSON.parse(output(['-', '--format', 'json'], { input: failing })).sources[0].path).toBe('stdin');
  });

  test('a small report stays under its size budget', () => {
    const sizeOf = (path) => Buffer.byteLength(writeHtml(path).html);
    expect(sizeOf(fixture('claude-code', 'total-fixed'))).toBeLessThan(300_000);
    // This one also carries the layout of its graph.
    expect(sizeOf(DEMO)).toBeLessThan(375_000);
  });
});

describe('--fail-on', () => {
  test.each([
    [[], failing, 0],
    [['failed'], failing, 1],
    [['stopped', 'incomplete'], failing, 0],
    [['stopped', 'incomplete'], `${failing}{"schema":"conte`, 1],
    [['stopped'], failing.split('\n')[0], 1],
    [['failed'], commandsTrace([['build']]), 0],
  ])('%j, case %#', (conditions, input, status) => {
    const flags = conditions.flatMap((condition) => ['--fail-on', condition]);
    expect(run([...flags, '-'], { input }).status).toBe(status);
  });
});

describe('what is not selected is not in the file', () => {
  test.each([
    [['--run', 'run-b'], ['run-b'], ['second.json']],
    [['--run', 'newest'], ['run-c'], ['third.json']],
    [
      ['--since', '2026-03-01T12:00:00+02:00'],
      ['run-c', 'run-b'],
      ['second.json', 'third.json'],
    ],
  ])('%j', (flags, ids, paths) => {
    const report = jsonOf(threeRuns(), ...flags);
    expect(report.runs.map(({ id }) => id)).toEqual(ids);
    expect(report.sources.map(({ path }) => path)).toEqual(paths);
    expect(JSON.stringify(report)).not.toMatch(/run-a|git\.status/);
  });

  test.each([
    [['--run', 'run-z'], 'No run has the id run-z'],
    [['--since', '2030-01-01'], 'No run began at or after 2030-01-01'],
    [['--since', '01/02/2026'], 'Cannot read "01/02/2026" as a time'],
  ])('%j is refused', (flags, message) => {
    expect(run([threeRuns(), ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test('formats mix in one folder, and even in one file', () => {
  const report = jsonOf(folderWith({ 'a/b.log': failing + jsonLines([governedCall({})]) }));
  expect(report.runs.map(({ id }) => id).sort()).toEqual(['run-1', 'trace-1']);
});

test('a report above 25 MB gets a warning that says what would shrink it', () => {
  const picture = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(9_900_000)]);
  const trace = {
    traceVersion: 1,
    traceId: 'aa11',
    command: 'web-ai query',
    steps: [{ type: 'command-result', status: 'complete' }],
    artifacts: ['a.png', 'b.png'].map((path) => ({ kind: 'screenshot', path })),
    capturedAt: '2026-03-14T09:00:00.000Z',
  };
  const folder = folderWith({ 'trace.jsonl': jsonLines([trace]), 'a.png': picture, 'b.png': picture });
  expect(run([folder, '--screenshots', '-o', 'report.json']).stderr).toMatch(
    /above 25 MB.*drop --screenshots/,
  );
});

test.runIf(process.platform === 'linux')('--open with nothing to open the report is a warning', () => {
  const { status, stderr } = run([DEMO, '--open'], { env: { PATH: folderWith() } });
  expect(status).toBe(0);
  expect(stderr).toMatch(
    /^Wrote .*\nWarning: no program was found to open trace-report\.html; open it yourself\.\n$/,
  );
});
