import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { commandsTrace, DEMO } from '../support/traces.ts';

const trace = commandsTrace([['build']]);
const files = {
  'report.html': 'the earlier report',
  'events.jsonl': trace,
  'empty.jsonl': '\n\n',
  'other.json': { name: 'something else' },
  'torn.jsonl': trace.slice(0, 60),
  'stub.jsonl': trace.slice(0, 9),
  'two-reports.json': '{"reportVersion":1}\n{"reportVersion":1}\n',
  'traces.zip': `PK\x03\x04${trace}`,
  'traces.tar': `${'events.jsonl'.padEnd(257, '\0')}${'ustar'.padEnd(255, '\0')}${trace}`,
  'future.jsonl': trace.replaceAll('event.v1', 'event.v2'),
  'future-report.json': { reportVersion: 2 },
  'broken-report.json': { reportVersion: 1, outcome: 'ok' },
  'docs/notes.txt': 'no trace here',
};

test.each([
  [['missing.jsonl'], 'Cannot read missing.jsonl: no such file or directory; check the path.'],
  [['empty.jsonl', 'other.json'], 'Cannot read empty.jsonl: it is empty.'],
  [['other.json'], 'Cannot read other.json: it is in no known trace format'],
  [
    ['torn.jsonl'],
    'Nothing usable in torn.jsonl:1: A record is cut short or is not valid JSON, and was skipped. Get the file again',
  ],
  [['stub.jsonl'], 'Cannot read stub.jsonl: its only record is cut short'],
  [['two-reports.json'], 'it holds more than one report; name each as a file of its own.'],
  [['traces.zip'], 'its zip data is cut short or corrupt; get the file again.'],
  [['traces.tar'], 'its tar data is cut short or corrupt; get the file again.'],
  [['future.jsonl'], 'upgrade render-trace-report'],
  [['future-report.json'], 'version 2 report, newer than this release reads'],
  [['broken-report.json'], 'it is not a valid report'],
  [['docs'], 'Found no run in docs'],
  [[], 'Name a trace file or folder'],
  [['events.jsonl', '--redact', '--omit-messages'], '--redact is followed by another flag; give it a value.'],
  [['events.jsonl', '-o', '--open'], '--out is followed by another flag'],
  [['events.jsonl', '--since', '2026-02-30'], 'Cannot read "2026-02-30" as a time'],
  [['events.jsonl', '--results', 'docs'], 'name the JUnit XML file that the test runner wrote.'],
  [['events.jsonl', '--colour'], "unknown option '--colour'"],
  [['events.jsonl', '--fail-on', 'tuesday'], 'Allowed choices are failed, stopped, incomplete'],
  [
    ['events.jsonl', '-o', 'absent/report.html'],
    'Cannot write absent/report.html: no such file or directory. Name a file in an existing, writable folder',
  ],
  [['events.jsonl', '-o', 'docs'], 'Cannot write docs: it is a folder; name a file with -o.'],
  [
    ['dif', 'events.jsonl', 'events.jsonl'],
    '"dif" is neither a file nor a command. Name a trace, or one of runs, ci, diff',
  ],
  [['events.jsonl', '-o', 'events.jsonl'], 'it is one of the inputs'],
])('%j gets one sentence and exit 2, and changes no file', (args, message) => {
  const cwd = folderWith(files);
  const before = readdirSync(cwd);
  const { status, stdout, stderr } = run(['-o', 'report.html', ...args], { cwd });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  expect(readdirSync(cwd)).toEqual(before);
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toBe('the earlier report');
  expect(readFileSync(join(cwd, 'events.jsonl'), 'utf8')).toBe(trace);
});

test('an output that is a link to an input found in a folder is refused', () => {
  const cwd = folderWith({ 'traces/events.jsonl': trace });
  symlinkSync(join(cwd, 'traces/events.jsonl'), join(cwd, 'link.html'));
  expect(run(['traces', '-o', 'link.html'], { cwd }).status).toBe(2);
  expect(readFileSync(join(cwd, 'traces/events.jsonl'), 'utf8')).toBe(trace);
});

test('a torn line costs that line only, and every output names it', () => {
  const cwd = folderWith({ 'events.jsonl': `${trace}{"schema":"context.debug.event.v1","token":"never-quo` });
  const { status, stdout, stderr } = run(['events.jsonl'], { cwd });
  expect(status).toBe(0);
  for (const text of [stdout, stderr, readFileSync(join(cwd, 'trace-report.html'), 'utf8')]) {
    expect(text).toMatch(/Incomplete[^]*events\.jsonl:3/);
    expect(text).not.toContain('never-quo');
  }
});

test('errors on stderr are masked like a report', () => {
  const { stderr } = run(['/home/private-name/acme-corp.jsonl', '--redact', 'acme-corp']);
  expect(stderr).toMatch(/^Cannot read .*no such file/);
  expect(stderr).not.toMatch(/private-name|acme-corp/);
});

test.each([
  [''],
  ['events.jsonl', '-o', ''],
  ['events.jsonl', '--results', ''],
  ['diff', '', 'events.jsonl'],
])('an unset variable in place of a path is named as such: %j', (...args) => {
  const { status, stderr } = run(args, { cwd: folderWith(files) });
  expect([status, stderr]).toEqual([2, 'One of the paths is empty; check that its variable is set.\n']);
});

test('a trace with the word of a tar header in its place is no archive', () => {
  const cwd = folderWith({ 'events.jsonl': `${'aj'.padStart(257)}ustar el plan\n${trace}` });
  expect(run(['events.jsonl'], { cwd }).status).toBe(0);
});

test.each([
  [[DEMO], 0],
  [['ci', DEMO, '--out-dir', 'out'], 0],
  [['runs', 'gone'], 2],
])('a standard error that nobody reads changes no exit code, case %#', async (args, code) => {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd: folderWith(),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([code, null]);
});
