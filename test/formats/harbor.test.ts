import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture } from '../support/files.ts';
import { reportOf, reportOfFiles as read } from '../support/reports.ts';

const T = 'job/sums__Ab3dE7f';
const json = JSON.stringify;
const result = (reward, exception_type?, exception_message?) =>
  json({
    task_name: 'sums',
    trial_name: 'sums__Ab3dE7f',
    finished_at: '2026-03-15T09:00:00Z',
    verifier_result: reward === undefined ? null : { rewards: { reward } },
    exception_info: exception_type ? { exception_type, exception_message } : null,
  });
const atif = (steps, more?, name = 'demo') => ({
  schema_version: 'ATIF-v1.7',
  session_id: 'same',
  agent: { name },
  steps: [{ source: 'user', message: 'Add up the column.' }, ...steps],
  ...more,
});
const answer = { source: 'agent', message: 'Done.' };
const call = (function_name, args, observed?, more?) => ({
  source: 'agent',
  tool_calls: [{ tool_call_id: 'c', function_name, arguments: args }],
  observation: observed && { results: [{ source_call_id: 'c', ...observed }] },
  ...more,
});
const trajectory = json(atif([answer]));
const callsOf = ({ steps }) => steps.filter((step) => step.call).map(({ key, status }) => `${key} ${status}`);

test.each([
  [result(1, 'AgentTimeoutError'), 'ok', 'passed', 'limit'],
  [result(0), 'failed', 'failed', undefined],
  [result(0.5), 'ok', undefined, undefined],
  [result(undefined, 'RateLimitError'), 'failed', undefined, 'error'],
  [
    result(undefined, 'RetryError', 'RetryError[<Future state=finished raised RateLimitError>]'),
    'failed',
    undefined,
    'error',
  ],
  [result(undefined, 'DaytonaRateLimitError'), 'failed', undefined, 'crash'],
  [result(undefined, 'RewardFileNotFoundError'), 'failed', undefined, 'crash'],
])('%s is %s', async (text, ...expected) => {
  const { runs } = await read({ [`${T}/result.json`]: text, [`${T}/agent/trajectory.json`]: trajectory });
  expect(runs.map((run) => [run.outcome, run.test?.status, run.ending?.how])).toEqual([expected]);
});

test("a job's other files are no runs and no loss, and two jobs stay apart", async () => {
  const report = await read({
    'job/result.json': json({ n_total_trials: 1, stats: {} }),
    [`${T}/result.json`]: result(
      0,
      'NonZeroAgentExitCodeError',
      'Command failed (exit 1): agent "private task"',
    ),
    [`${T}/agent/episode-0/debug.json`]: json({
      messages: [
        { role: 'user', content: 'Hello' },
        { role: 'assistant', content: 'Hi' },
      ],
    }),
    [`${T}/agent/events.jsonl`]: '{"unknown":1}\n',
    [`${T}/artifacts/out.jsonl`]: '{"cut',
    'later/sums__Zz3dE7f/verifier/reward.txt': '1\r\n',
  });
  expect(report.complete).toBe(true);
  expect(report.runs.map((run) => `${run.title} ${run.trial.job} ${run.test.status}`).sort()).toEqual([
    'sums job failed',
    'sums later passed',
  ]);
  expect(json(report)).not.toContain('private task');
});

test('a Git LFS pointer is a loss, and its trial still a run', async () => {
  const pointer = 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n';
  const report = await read({ [`${T}/result.json`]: result(1), [`${T}/agent/trajectory.json`]: pointer });
  expect([report.runs.length, report.complete]).toEqual([1, false]);
  expect(json(report.sources)).toContain('Git LFS');
});

test.each(['result.json', 'agent/trajectory.json', ''])('naming "%s" reads the whole trial', async (name) => {
  const { runs } = await reportOf(join(fixture('harbor/total-fixed/basket-total__Ab3dE7f'), name));
  expect(runs.map((run) => [run.test?.status, callsOf(run).length])).toEqual([['passed', 4]]);
});

test.each(['claude-code/total-fixed/session.jsonl', 'codex/total-fixed/rollout.jsonl'])(
  '%s within a trial is its run',
  async (log) => {
    const { runs } = await read({
      [`${T}/result.json`]: result(0),
      [`${T}/agent/trajectory.json`]: trajectory,
      [`${T}/agent/sessions/log.jsonl`]: readFileSync(fixture(log), 'utf8'),
    });
    expect(runs.map((run) => [run.title, run.test.status, callsOf(run).length])).toEqual([
      ['sums', 'failed', 4],
    ]);
  },
);

test('subagents and continuations join their run, and missing ones are losses', async () => {
  const task = (ref) => call('Task', { prompt: 'Look' }, { subagent_trajectory_ref: [ref] });
  const works = (command, more?) => atif([call('bash', { command }, { content: '' }), answer], more);
  const main = json(
    atif([task({ trajectory_id: 'in' }), task({ trajectory_path: 'child.json' })], {
      subagent_trajectories: [works('make', { trajectory_id: 'in' })],
      continued_trajectory_ref: 'b.json',
    }),
  );
  const report = await read({
    'main.json': main,
    'child.json': json(works('pytest')),
    'b.json': json(works('tsc')),
  });
  expect([report.runs.length, report.complete]).toEqual([1, true]);
  expect(callsOf(report.runs[0]).filter((each) => each.startsWith('run:'))).toEqual([
    'run:make ok',
    'run:pytest ok',
    'run:tsc ok',
  ]);
  const { sources } = await read({ 'main.json': main });
  expect(sources[0].problems.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['missing-subagent', 'missing-end']),
  );
});

test('one screen is divided among the commands that Terminus typed', async () => {
  const report = await reportOf(fixture('harbor/terminus-times-out'));
  const calls = report.runs[0].steps.filter(({ call }) => call && call.does !== 'other');
  expect(calls.map(({ call, status }) => `${call.does} ${status}`)).toEqual([
    'edit ok',
    'run failed',
    'search ok',
    'run unfinished',
  ]);
  expect([calls[0].files, report.complete]).toEqual([['stock.py'], true]);
  expect(calls.at(-1).duration).toBe(3000);
});

test.each([
  ['claude-code', { content: 'Exit code 2\nno\n\n[error] tool reported failure' }],
  ['codex', { content: 'Wall time: 1 seconds\nProcess exited with code 2\nOutput:\nno' }],
  ['gemini-cli', { content: 'Output: no\nExit Code: 2' }],
  ['mini-swe-agent', { content: '{"returncode": 2, "output": "no"}' }],
  [
    'openclaw',
    undefined,
    { source: 'agent', message: 'no', extra: { tool_call_id: 'c', exec_exit_code: 2 } },
  ],
])("%s's exit code is found", async (name, observed, later = answer) => {
  const { runs } = await read({
    't.json': json(atif([call('bash', { command: 'make' }, observed), later], {}, name)),
  });
  expect(runs[0].steps.find((step) => step.call)).toMatchObject({ status: 'failed', call: { exitCode: 2 } });
});

test("Terminal-Bench's results list each trial once", async () => {
  const trial = {
    task_id: 'sums',
    is_resolved: false,
    failure_mode: 'unset',
    parser_results: { a: 'failed', b: 'passed' },
  };
  const { runs } = await read({
    'results.json': json({ results: [trial] }),
    'sums/results.json': json(trial),
  });
  expect(runs.map((run) => run.test.checks)).toEqual([{ total: 2, failed: 1, names: ['a'] }]);
});

test.each([
  [null, false],
  ['2026-03-15T09:00:00', true],
])(
  'a job that finished at %s, with fewer trials than planned, is complete: %s',
  async (finished_at, complete) => {
    const job = json({ n_total_trials: 3, finished_at });
    expect(await read({ 'job/result.json': job, [`${T}/result.json`]: result(1) })).toMatchObject({
      complete,
    });
  },
);
