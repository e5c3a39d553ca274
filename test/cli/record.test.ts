import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { eventsIn, recording, reportOn, start, tracedWorkspace } from '../support/workspace.ts';

const node = process.execPath;
const record = (cwd, ...command) => run(['record', '--', ...command], { cwd, input: 'in' });
/** Counts its interrupts until it is told to end. */
const COUNTER = `let count = 0; setInterval(() => {}, 1000);
  process.on('SIGINT', () => console.log('interrupt', ++count));
  process.on('SIGTERM', () => setTimeout(() => { console.log('total', count); process.exit(9) }, 300));
  console.log('ready', process.stdin.isTTY, process.stdout.isTTY, 'parent', process.ppid + '.')`;

test('passes on the streams, the arguments and the exit code', () => {
  const cwd = tracedWorkspace();
  const result = record(cwd, 'sh', '-c', 'cat; echo "$@" >&2; exit 7', 'sh', '--', '--help', '');
  expect(result).toEqual({ status: 7, stdout: 'in', stderr: '-- --help \n' });
  expect(reportOn(cwd).diagnosis.headline).toMatch(/"sh -c" failed.*code 7/);
});

test('says that tracing is off, and creates nothing', () => {
  const cwd = folderWith();
  expect(record(cwd, 'cat')).toEqual({
    status: 0,
    stdout: 'in',
    stderr: expect.stringContaining('Tracing is off'),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test('warns of a trace that cannot be written, and keeps the exit code', () => {
  const result = record(tracedWorkspace({ '.tmp': '' }), 'sh', '-c', 'exit 3');
  expect(result).toMatchObject({ status: 3, stderr: expect.stringContaining('could not be written') });
});

test.each([
  ['no-such-program', 127],
  ['', 127],
  ['./package.json', 126],
  ['./package.json/x', 126],
])('%j exits as in a shell', (program, status) => {
  const cwd = tracedWorkspace();
  expect(record(cwd, program)).toMatchObject({ status, stderr: expect.stringContaining('Cannot run') });
  expect(reportOn(cwd).outcome).toBe('failed');
});

test.each(['git status', 'node --version', './debug x', 'debug export', 'status', 'git help'])(
  'a failure of "%s" decides the report and is named',
  (line) => {
    const [program, ...args] = line.split(' ');
    const cwd = tracedWorkspace({ [program]: '#!/bin/sh\nexit 1\n' });
    chmodSync(join(cwd, program), 0o755);
    run(['record', '--', program, ...args], { cwd, env: { PATH: cwd } });
    expect(reportOn(cwd)).toMatchObject({ outcome: 'failed', complete: true, runs: [{ title: line }] });
  },
);

test('nested commands get parent ids, and a failed loop inside decides although all exit with 0', () => {
  const cwd = tracedWorkspace();
  const loop = recording(`recorder.invocation(['agent'], () => recorder.stopped({ state: 'failed' }))`);
  expect(record(cwd, node, BIN, 'record', '--', node, ...loop).status).toBe(0);
  const [outer, inner, agent] = eventsIn(cwd);
  expect([outer, inner, agent].map((event) => event.parent_invocation_id)).toEqual([
    undefined,
    outer.invocation_id,
    inner.invocation_id,
  ]);
  expect(reportOn(cwd)).toMatchObject({ outcome: 'failed', runs: [{ title: 'agent' }] });
});

test.each(['SIGTERM', 'SIGINT', 'SIGKILL', 'SIGPIPE', 'SIGUSR1'])(
  'dies of %s when the command does',
  (signal) => {
    const cwd = tracedWorkspace();
    const command = ['sh', '-c', `kill -${signal.slice(3)} $$`];
    expect(spawnSync(node, [BIN, 'record', '--', ...command], { cwd }).signal).toBe(signal);
    expect(eventsIn(cwd)[1].data).toMatchObject({ outcome: 'error', error: `Killed by ${signal}.` });
  },
);

test('a signal arrives once, whether it was sent to the process or to its group', async () => {
  const options = { cwd: tracedWorkspace(), detached: true };
  const { child, printed, ended } = start(node, [BIN, 'record', '--', node, '-e', COUNTER], options);
  await printed('ready');
  process.kill(child.pid, 'SIGINT');
  await printed('interrupt 1');
  process.kill(-child.pid, 'SIGINT');
  await printed('interrupt 2');
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ code: 9, stdout: expect.stringContaining('total 2') });
});

test('a signal to the group is not sent again when one to the process overtakes it', async () => {
  const options = { cwd: tracedWorkspace(), detached: true };
  const counter = `process.on('SIGHUP', () => console.log('hang-up')); ${COUNTER}`;
  const { child, printed, ended } = start(node, [BIN, 'record', '--', node, '-e', counter], options);
  await printed('ready');
  // Signals that wait for a stopped process arrive lowest number first.
  child.kill('SIGSTOP');
  process.kill(-child.pid, 'SIGINT');
  await printed('interrupt 1');
  child.kill('SIGHUP');
  child.kill('SIGCONT');
  await printed('hang-up');
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ code: 9, stdout: expect.stringContaining('total 1') });
});

test.runIf(process.platform === 'linux')('a terminal stays one, and its Ctrl+C arrives once', async () => {
  const cwd = tracedWorkspace({ 'counter.cjs': COUNTER });
  const line = `exec "${node}" "${BIN}" record -- "${node}" counter.cjs`;
  const options = { cwd, env: { ...process.env, FORCE_COLOR: '0' } };
  const { child, printed, ended } = start('script', ['-qec', line, '/dev/null'], options);
  const [, recorderPid] = /ready true true parent (\d+)/.exec(await printed('.'));
  child.stdin.write('\x03');
  await printed('interrupt 1');
  process.kill(Number(recorderPid), 'SIGTERM');
  expect(await ended).toMatchObject({ code: 9, stdout: expect.stringContaining('total 1') });
});
