import { describe, expect, test } from 'vitest';
import { reportOfFiles } from '../support/reports.ts';

const TASK = 'shop__cart-4';
const trajectory = (steps = [['submit', '']], info = {}) => ({
  trajectory: steps.map(([action, observation]) => ({
    action,
    observation,
    thought: 'Next.',
    state: { working_dir: '/repo' },
  })),
  history: [{ role: 'user', content: 'Mend the cart.' }],
  info: { exit_status: 'submitted', ...info },
});
const mini = (messages, info = {}) => ({
  trajectory_format: 'mini-swe-agent-1',
  info: { exit_status: 'Submitted', ...info },
  messages: [{ role: 'user', content: 'Mend the cart.' }, ...messages],
});
const verdict = (resolved, more = {}) => ({ [TASK]: { patch_exists: true, resolved, ...more } });
const runOf = async (record, more = {}) =>
  (await reportOfFiles({ [`${TASK}.traj`]: record, ...more })).runs[0];
const rowsOf = ({ steps }) =>
  steps
    .filter(({ kind, type }) => kind !== 'turn' && !type?.match(/model/))
    .map(({ key, status }) => `${key} ${status}`);

test.each([
  ['submitted', 'ok', undefined],
  ['submitted (exit_cost)', 'stopped', { how: 'limit', limit: 'cost' }],
  ['exit_context', 'stopped', { how: 'limit', limit: 'context' }],
  ['exit_forfeit', 'stopped', { how: 'forfeit' }],
  ['exit_api', 'failed', { how: 'error' }],
  ['exit_format', 'failed', { how: 'crash' }],
  [undefined, 'stopped', { how: 'cut-off' }],
])('SWE-agent that ends with %s is %s', async (exit_status, outcome, ending) => {
  expect(await runOf(trajectory([['ls', '']], { exit_status }))).toMatchObject({
    outcome,
    ...(ending && { ending }),
  });
});

test('an edit that is rejected fails, and one that only prints a traceback does not', async () => {
  const window = '[File: /repo/cart.py (1 lines total)]\n1:size = 1';
  const edit = 'edit 1:1\nsize = 2\nend_of_edit';
  const run = await runOf(
    trajectory([
      ['open cart.py', window],
      [edit, `Your proposed edit has introduced new syntax error(s).\n${window}`],
      [
        edit,
        `Traceback (most recent call last):\n  File "/lint.py", line 1\nValueError: no linter\n${window}`,
      ],
      [
        "str_replace_editor str_replace /repo/pay.py --old_str 'a' --new_str 'b\nc'",
        'The file has been edited.',
      ],
    ]),
  );
  expect(rowsOf(run)).toEqual([
    'read:cart.py ok',
    'edit:cart.py failed',
    'edit:cart.py ok',
    'edit:pay.py ok',
  ]);
  expect(run.steps.at(-1).edits).toEqual([{ path: 'pay.py', added: 2, removed: 1 }]);
});

describe('mini-swe-agent', () => {
  const says = (content) => ({ role: 'assistant', content });
  const replies = (content) => ({ role: 'user', content });

  test('calls by a fenced block, and a malformed response is a failed step', async () => {
    const run = await runOf(
      mini([
        ...[
          says('```bash\nls\n```\n```bash\npwd\n```'),
          replies('Please always provide EXACTLY ONE action.'),
        ],
        ...[says('Build.\n```bash\nmake\n```'), replies('<returncode>2</returncode>\n<output>\n</output>')],
        ...[says('```bash\necho COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT\n```'), replies('')],
      ]),
    );
    expect([run.outcome, ...rowsOf(run)]).toEqual([
      'ok',
      'no-call failed',
      'run:make failed',
      'tool:bash ok',
    ]);
  });

  const limits = { config: { agent: { step_limit: 9, cost_limit: 2 } } };
  test.each([
    [
      { exit_status: 'LimitsExceeded', ...limits, model_stats: { api_calls: 9 } },
      { how: 'limit', limit: 'turns' },
    ],
    [
      { exit_status: 'LimitsExceeded', ...limits, model_stats: { instance_cost: 2.1 } },
      { how: 'limit', limit: 'cost' },
    ],
    [{ exit_status: 'Timeout' }, { how: 'error' }],
    [{ exit_status: 'KeyError' }, { how: 'crash' }],
  ])('with %j ends on %j', async (info, ending) => {
    expect((await runOf(mini([says('Hm.'), replies('')], info))).ending).toMatchObject(ending);
  });
});

describe("SWE-bench's verdict", () => {
  const verdictsOf = async (files) =>
    Object.fromEntries(
      (await reportOfFiles(files)).runs.map((run) => [
        run.steps[0]?.source.path ?? run.sources[0],
        run.test?.status,
      ]),
    );

  test('says what was fixed and what broke', async () => {
    const tests_status = {
      FAIL_TO_PASS: { success: [], failure: ['test_a', 'test_b'] },
      PASS_TO_PASS: { success: ['test_c'], failure: ['test_d'] },
    };
    const run = await runOf(trajectory(), { [`logs/${TASK}/report.json`]: verdict(false, { tests_status }) });
    expect([run.outcome, run.title, run.diagnosis.headline]).toEqual([
      'failed',
      TASK,
      'Fixed 0 of 2 target tests, and broke 1.',
    ]);
  });

  test('passes a run that reached its limit', async () => {
    const run = await runOf(trajectory([['ls', '']], { exit_status: 'submitted (exit_cost)' }), {
      'report.json': verdict(true),
    });
    expect([run.outcome, run.diagnosis, run.test.trace.outcome]).toEqual(['ok', undefined, 'stopped']);
  });

  test('stays with its own job', async () => {
    const files = {
      [`one/trajs/${TASK}.traj`]: trajectory(),
      [`two/trajs/${TASK}.traj`]: trajectory(),
      [`two/logs/${TASK}/report.json`]: verdict(false),
    };
    expect(await verdictsOf(files)).toEqual({
      [`one/trajs/${TASK}.traj`]: undefined,
      [`two/trajs/${TASK}.traj`]: 'failed',
    });
  });

  test("is a run of its own where its job has no trajectory for the task, and another job's has", async () => {
    const files = {
      [`one/${TASK}.traj`]: trajectory(),
      'two/other-1.traj': trajectory(),
      'two/report.json': verdict(false),
    };
    expect(await verdictsOf(files)).toEqual({
      [`one/${TASK}.traj`]: undefined,
      'two/other-1.traj': undefined,
      'two/report.json': 'failed',
    });
  });

  test('grades nothing where it could grade two', async () => {
    const report = await reportOfFiles({
      [`a/${TASK}.traj`]: trajectory(),
      [`b/${TASK}.traj`]: trajectory(),
      'logs/report.json': verdict(true),
    });
    expect(report.runs.map((run) => run.test)).toEqual([undefined, undefined]);
    expect(report.sources.flatMap(({ notes = [] }) => notes)).toEqual([
      expect.stringContaining('more than one'),
    ]);
  });

  test("can come from a job's summary", async () => {
    const run = await runOf(trajectory(), {
      'job.json': { resolved_ids: [TASK], unresolved_ids: ['other-1'] },
    });
    expect(run.test.status).toBe('passed');
  });
});
