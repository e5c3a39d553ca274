import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { createWorkspaceRecorder } from '../../src/record/index.ts';
import { folderWith } from '../support/files.ts';
import { eventsIn, recording, reportOn, TRACE, tracedWorkspace, traceText } from '../support/workspace.ts';

const node = process.execPath;
const dataOf = (cwd, kind) => eventsIn(cwd).flatMap((event) => (event.kind.endsWith(kind) ? event.data : []));
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

function traced(files?) {
  const cwd = tracedWorkspace(files);
  const errors = [];
  return { cwd, errors, recorder: createWorkspaceRecorder({ cwd, onError: (error) => errors.push(error) }) };
}

function useEverything(recorder, value) {
  return recorder.invocation(value, () => {
    recorder.evaluated(value);
    recorder.stopped(value);
    return recorder.action(value, (receipt) =>
      recorder.scope(value, (released) => (released(value, value), receipt(value))),
    );
  });
}

test('creates nothing while tracing is off, and follows the switch', () => {
  const cwd = folderWith({ 'package.json': {} });
  const recorder = createWorkspaceRecorder({ cwd });
  expect(useEverything(recorder, 7)).toBe(7);
  expect(readdirSync(cwd)).toEqual(['package.json']);

  writeFileSync(join(cwd, 'package.json'), '\uFEFF{"context":{"debug":true}}');
  recorder.invocation(['agent'], () => writeFileSync(join(cwd, 'package.json'), '{}'));
  useEverything(recorder, 7);
  expect(eventsIn(cwd).map(({ kind }) => kind)).toEqual(['cli.invoked', 'cli.completed']);
});

test('a workflow with a child process becomes a report, and stays out of git', async () => {
  const { cwd, recorder, errors } = traced();
  const child = recording(`recorder.invocation(['builder', 'docs'], () => {
    recorder.evaluated({ status: 'actionable', revision: 'r1', route: { node: 'build' } });
    console.log('private ' + 'output'); process.exit(3); })`);
  await recorder.invocation(['agent', 'status'], async () => {
    recorder.evaluated({ status: 'actionable', revision: 'r1', route: { node: 'build' } });
    await recorder.action({ node: 'build', command: ['builder', 'docs'] }, async (receipt) =>
      recorder.scope({ executor: 'subprocess' }, (released) => {
        receipt(spawnSync(node, child, { cwd, env: recorder.childEnv() }));
        released('child');
        released('socket', new Error('still open'));
      }),
    );
    recorder.evaluated({ status: 'actionable', revision: 'r2', route: { node: 'build' } });
    recorder.stopped({ state: 'failed', reasonCode: 'build-broke' });
  });

  expect(errors).toEqual([]);
  expect(dataOf(cwd, 'evaluated').map(({ transition }) => transition.changed)).toEqual([true, false, true]);
  expect(dataOf(cwd, 'action-completed')[0].receipt).toEqual({
    exitCode: 3,
    signal: null,
    timedOut: false,
    durationMs: expect.any(Number),
    stdout: { bytes: 15, sha256: sha256('private output\n') },
    stderr: { bytes: 0, sha256: sha256('') },
  });
  const { complete, runs } = reportOn(cwd);
  const [{ steps, title, diagnosis, outcome }] = runs;
  expect([complete, title, outcome]).toEqual([true, 'agent status', 'failed']);
  expect(diagnosis.headline).toContain('at build when its command exited with code 3');
  expect(steps.map(({ name, status, parentId }) => [name, status, parentId])).toEqual([
    ['agent status', 'failed', undefined],
    ['build', 'failed', steps[0].id],
    ['child-process scope', 'failed', steps[1].id],
    ['builder docs', 'failed', steps[1].id],
  ]);
  execFileSync('git', ['init', '-q'], { cwd });
  expect(execFileSync('git', ['status', '-suall'], { cwd, encoding: 'utf8' })).toBe('?? package.json\n');
});

test('a process that fails in any way gets its receipt, and none of its output is kept', async () => {
  const { cwd, recorder } = traced();
  const loud = ['-e', 'console.error("private " + "output"); process.exit(4)'];
  const act = (work) => recorder.action({ node: 'step' }, work);
  expect(() =>
    recorder.invocation(['a'], () => act(() => execFileSync(node, loud, { stdio: 'pipe' }))),
  ).toThrow();
  const promised = act(() => promisify(execFile)(node, loud));
  expect(promised.child.pid).toBeGreaterThan(0);
  await expect(promised).rejects.toMatchObject({ code: 4 });
  act((receipt) => receipt(spawnSync(join(cwd, 'missing'))));
  act((receipt) => receipt(spawnSync('sleep', ['30'], { timeout: 50 })));
  act((receipt) => ['é', Buffer.from('b')].forEach((stdout) => receipt({ stdout })));

  expect(dataOf(cwd, 'action-completed')).toMatchObject([
    { outcome: 'failure', receipt: { exitCode: 4, stderr: { bytes: 15 } } },
    { outcome: 'failure', receipt: { exitCode: 4, stderr: { bytes: 15 } } },
    { outcome: 'launch-error' },
    { outcome: 'failure', receipt: { timedOut: true, signal: 'SIGTERM' } },
    { outcome: 'success', receipt: { stdout: { bytes: 3, sha256: sha256('éb') } } },
  ]);
  expect(traceText(cwd)).not.toContain('private output');
});

test('secrets reach no file, also where a later error quotes them bare', () => {
  const { cwd, recorder } = traced();
  const secrets = ['plumcake9', 'walrusbeard', '481516', '-dashing7', 'kettle77', 'pelican42', 'gravy1234'];
  const [a, b, c, d, e, f, g] = secrets;
  const argv = ['deploy', '--doc-token', a, `--client-secret=${b}`, '--otp', c, '--password', d];
  const fail = () => {
    recorder.action({ node: 'push', command: `git push https://me:${e}@example.invalid/x` }, () => {});
    recorder.evaluated({ status: 'blocked', route: { node: 'n', command: ['x', '--api-key', f] } });
    recorder.stopped({ state: 'failed', message: `API_TOKEN=${g}` });
    throw new Error(`rejected ${a} and ${b} and ${e}`);
  };
  expect(() => recorder.invocation([...argv, '--region', 'north'], fail)).toThrow(a);
  const written = traceText(cwd) + readFileSync(join(cwd, TRACE, 'state.json'));
  expect(secrets.filter((secret) => written.includes(secret))).toEqual([]);
  expect(written).toContain('"--region","north"');
});

test.each([
  'mysql -u root -pSECRET db',
  'docker login -u bob -p SECRET',
  'sshpass -p SECRET ssh host',
  'npm config set //example.invalid/:_authToken SECRET',
  'aws configure set aws_secret_access_key SECRET',
  'tool --no-auth build --auth SECRET --Cookie=SECRET',
  'docker run -p 8080:80 --password-stdin image',
])('masks by its place the secret, if any, in "%s"', (line) => {
  const { cwd, recorder } = traced();
  recorder.invocation(line.replaceAll('SECRET', 'walrus').split(' '), () => {});
  expect(eventsIn(cwd)[0].data.argv.join(' ')).toBe(line.replaceAll('SECRET', '[redacted]'));
});

test('odd values are returned and thrown as they are, and leave a trace that reads', () => {
  const { cwd, recorder } = traced();
  const cycle = { node: 10n, status: {}, command: [Symbol(), null], alternatives: [null], signal: 5 };
  cycle.route = cycle;
  for (const value of [
    undefined,
    null,
    'text',
    Symbol(),
    Object.create(null),
    cycle,
    [[]],
    'x'.repeat(1e6),
  ]) {
    expect(useEverything(recorder, value)).toBe(value);
    let caught = 'nothing';
    try {
      recorder.invocation(['a'], () =>
        recorder.action({ node: 'n' }, () => {
          throw value;
        }),
      );
    } catch (error) {
      caught = error;
    }
    expect(caught).toBe(value);
    expect(dataOf(cwd, 'action-completed').at(-1).outcome).toBe('failure');
  }
  expect(reportOn(cwd)).toMatchObject({ complete: true, outcome: 'failed' });

  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  expect(useEverything(recorder, proxy) === proxy).toBe(true);
  expect(createWorkspaceRecorder({ cwd: 5 }).enabled).toBe(false);
});

test.each(['.tmp', `${TRACE}/events.jsonl/x`, `${TRACE}/state.json/x`])(
  'a file at %s changes no result',
  (path) => {
    const { recorder, errors } = traced({ [path]: '' });
    expect(useEverything(recorder, 7)).toBe(7);
    expect(errors).not.toEqual([]);
  },
);

test.each([
  ['an unhandled rejection', `recorder.invocation(['a'], async () => { throw new Error('no') })`, 1, 'error'],
  ['a set exit code', `recorder.invocation(['a'], () => { process.exitCode = 5 })`, 5, 'error'],
  ['an early exit', `recorder.invocation(['a'], () => process.exit(0))`, 0, 'success'],
  ['a signal', `recorder.invocation(['a'], () => process.kill(process.pid, 'SIGINT'))`, 'SIGINT', undefined],
])('the host ends as it would have after %s', (_, code, ending, outcome) => {
  const cwd = tracedWorkspace();
  const { status, signal } = spawnSync(node, recording(code), { cwd });
  expect(status ?? signal).toBe(ending);
  expect(eventsIn(cwd).at(-1).data.outcome).toBe(outcome);
});

test('a program that recovers from an action is ok, and one that fails after its loop is not', () => {
  const { cwd, recorder } = traced();
  recorder.invocation(['a'], () => recorder.action({ node: 'try' }, (receipt) => receipt({ exitCode: 1 })));
  expect(reportOn(cwd).outcome).toBe('ok');
  const failLater = () => {
    recorder.stopped({ state: 'complete' });
    throw new Error('upload refused');
  };
  expect(() => recorder.invocation(['a'], failLater)).toThrow();
  expect(reportOn(cwd).diagnosis.headline).toContain('upload refused');
});

test('the packages of a repository share the trace of its root', () => {
  const cwd = tracedWorkspace({ 'packages/a/package.json': {} });
  mkdirSync(join(cwd, 'packages/a/src'));
  createWorkspaceRecorder({ cwd: join(cwd, 'packages/a/src') }).invocation(['a'], () => {});
  expect(eventsIn(cwd)).toHaveLength(2);
});

test('a child goes under an action only while no other is open', async () => {
  const { cwd, recorder } = traced();
  const child = (name) =>
    spawnSync(node, recording(`recorder.invocation(['${name}'], () => {})`), {
      cwd,
      env: recorder.childEnv(),
    });
  await recorder.invocation(['agent'], () =>
    recorder.action({ node: 'slow' }, async () => {
      recorder.action({ node: 'quick' }, () => child('during'));
      child('after');
    }),
  );
  const { steps } = reportOn(cwd).runs[0];
  const parentOf = (name) =>
    steps.find(({ id }) => id === steps.find((step) => step.name === name).parentId).name;
  expect([parentOf('during'), parentOf('after')]).toEqual(['agent', 'slow']);
});
