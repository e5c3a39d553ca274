import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorkspaceRecorder } from '../../src/record/index.ts';
import { run } from '../support/command.ts';
import {
  eventsIn,
  recording,
  reportOn,
  start,
  TRACE,
  tracedWorkspace,
  traceText,
} from '../support/workspace.ts';

const node = process.execPath;
const lockOf = (cwd) => join(cwd, TRACE, '.write.lock');
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const evaluate = (cwd, revision) =>
  createWorkspaceRecorder({ cwd }).evaluated({ status: 'blocked', revision });

function leaveLock(cwd, owner) {
  mkdirSync(lockOf(cwd), { recursive: true });
  if (owner) writeFileSync(join(lockOf(cwd), owner), '');
}

test.each([
  ['no lock', () => {}],
  ['the empty lock that Context CLI leaves', (cwd) => leaveLock(cwd)],
  ['the lock of a dead process', (cwd) => leaveLock(cwd, `${spawnSync('true').pid}-x`)],
  [
    'an old lock whose process id is in use again',
    (cwd) => (leaveLock(cwd, `${process.pid}-x`), utimesSync(lockOf(cwd), 1, 1)),
  ],
])('eight processes that meet %s leave no gap or repeat', async (_, prepare) => {
  const cwd = tracedWorkspace();
  const code = `console.log('ready'); for await (const _ of process.stdin);
    recorder.invocation(['writer'], () => {
      for (let i = 0; i < 60; i++) recorder.evaluated({ status: 'actionable', revision: 'r' + (i >> 3) });
    })`;
  const writers = upTo(8).map(() => start(node, recording(code), { cwd }));
  await Promise.all(writers.map(({ printed }) => printed('ready')));
  prepare(cwd);
  await Promise.all(writers.map(({ child, ended }) => (child.stdin.end(), ended)));

  const events = eventsIn(cwd);
  expect(events.map(({ sequence }) => sequence)).toEqual(upTo(8 * 62));
  const evaluations = events.flatMap(({ data }) => (data.current ? data : []));
  evaluations.forEach(({ previous, current, transition }, index) => {
    expect(previous).toEqual(evaluations[index - 1]?.current);
    expect(transition.changed).toBe(previous?.revision !== current.revision);
  });
  expect(existsSync(lockOf(cwd))).toBe(false);
  expect(reportOn(cwd).complete).toBe(true);
});

test('a writer waits for a lock that is in use', async () => {
  const cwd = tracedWorkspace({ [`${TRACE}/events.jsonl`]: '' });
  const code = `import fs from 'node:fs'; fs.mkdirSync('${TRACE}/.write.lock'); console.log('locked');
    setTimeout(() => { console.log(fs.statSync('${TRACE}/events.jsonl').size); fs.rmdirSync('${TRACE}/.write.lock') }, 200)`;
  const holder = start(node, recording(code), { cwd });
  await holder.printed('locked');
  evaluate(cwd, 'r1');
  expect(await holder.ended).toMatchObject({ code: 0, stdout: 'locked\n0\n' });
  expect(eventsIn(cwd)).toHaveLength(1);
});

test('a writer killed in the middle of a line leaves an incomplete trace, and the next one carries on', () => {
  const cwd = tracedWorkspace();
  const code = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    recorder.invocation(['doomed'], () => {
      const write = fs.writeFileSync;
      fs.writeFileSync = (file, text) => {
        write(file, text.slice(0, 90));
        if (text.includes('"kind"')) process.kill(process.pid, 'SIGKILL');
      };
      syncBuiltinESMExports();
      recorder.stopped({ state: 'complete' });
    })`;
  expect(spawnSync(node, recording(code), { cwd }).signal).toBe('SIGKILL');
  expect(existsSync(lockOf(cwd))).toBe(true);
  expect(reportOn(cwd)).toMatchObject({ complete: false, outcome: 'stopped' });

  evaluate(cwd, 'r1');
  const [, torn, next] = traceText(cwd).split('\n');
  expect(torn).toHaveLength(90);
  expect(JSON.parse(next).sequence).toBe(2);
  expect(reportOn(cwd)).toMatchObject({ complete: false, sources: [{ damaged: 1 }, {}] });
});

test.each([
  ['lags', (path, old) => writeFileSync(path, old)],
  ['is lost', (path) => rmSync(path)],
  ['is damaged', (path) => writeFileSync(path, '{"sch')],
])('the events decide when state.json %s', (_, spoil) => {
  const cwd = tracedWorkspace();
  const state = join(cwd, TRACE, 'state.json');
  evaluate(cwd, 'r1');
  const old = readFileSync(state);
  evaluate(cwd, 'r2');
  createWorkspaceRecorder({ cwd }).invocation(Array(900).fill('é longer than one read'), () => {});
  spoil(state, old);
  evaluate(cwd, 'r2');
  const events = eventsIn(cwd);
  expect(events[4]).toMatchObject({
    trace_id: events[0].trace_id,
    sequence: 5,
    data: { previous: { revision: 'r2' }, transition: { changed: false } },
  });
});

test('a last line that lacks only its newline counts', () => {
  const cwd = tracedWorkspace();
  evaluate(cwd, 'r1');
  appendFileSync(join(cwd, TRACE, 'events.jsonl'), JSON.stringify({ ...eventsIn(cwd)[0], sequence: 2 }));
  evaluate(cwd, 'r1');
  expect(eventsIn(cwd).map(({ sequence }) => sequence)).toEqual([1, 2, 3]);
});

test('with no room to write, the result stands and the loss shows later', () => {
  const cwd = tracedWorkspace();
  evaluate(cwd, 'r1');
  const limited = ['-c', 'ulimit -f 0; exec "$@"', 'sh', node];
  const code = `console.log(recorder.invocation(['a'], () => 'result'))`;
  const result = spawnSync('sh', [...limited, ...recording(code)], { cwd, encoding: 'utf8' });
  expect(result).toMatchObject({ status: 0, stdout: 'result\n', stderr: '' });
  expect(run(['debug', 'status'], { cwd }).stderr).toContain('could not be written');

  evaluate(cwd, 'r1');
  expect(reportOn(cwd).sources[0].problems).toMatchObject([{ code: 'sequence-gap' }]);
  expect(run(['debug', 'status'], { cwd }).stderr).toBe('');
});
