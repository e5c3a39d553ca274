import { expect, test } from 'vitest';
import { reportOfFiles } from '../support/reports.ts';

const asks = { role: 'user', content: 'Move my flight.' };
const says = {
  role: 'assistant',
  content: 'It is moved.',
  usage: { prompt_tokens: 9, completion_tokens: 2 },
};
const info = { agent_info: { llm: 'small-model' }, environment_info: { domain_name: 'airline' } };
const simulation = (more) => ({
  task_id: '3',
  trial: 1,
  termination_reason: 'user_stop',
  messages: [asks, says],
  reward_info: { reward: 1 },
  ...more,
});
const runOf = async (more) =>
  (await reportOfFiles({ 'night.json': { info, tasks: [], simulations: [simulation(more)] } })).runs[0];

test('a simulation is an attempt at its task', async () => {
  const reward_info = { reward: 0, reward_basis: ['DB'], reward_breakdown: { DB: 0, COMMUNICATE: 0 } };
  expect(await runOf({ reward_info, agent_cost: 0.5 })).toMatchObject({
    trial: { task: 'task 3', suite: 'airline', variant: 'small-model', attempt: 2, scores: [{ value: 0 }] },
    diagnosis: { headline: '1 of 1 check did not pass.' },
    cost: 0.5,
  });
});

test('an error of the infrastructure is not graded', async () => {
  const run = await runOf({ termination_reason: 'infrastructure_error', reward_info: { reward: 0 } });
  expect([run.outcome, run.ending.how, run.test]).toEqual(['failed', 'crash', undefined]);
});

test("the customer's calls are not the agent's", async () => {
  const own = [
    { role: 'user', content: null, tool_calls: [{ id: 'u', name: 'reboot' }] },
    { role: 'tool', id: 'u', requestor: 'user', content: 'Done' },
  ];
  const { steps } = await runOf({ messages: [asks, says, ...own] });
  expect(steps.map(({ key }) => key)).toEqual(['turn:1', 'model']);
});

test('simulations in files of their own take the setup beside their folder, and a missing one is loss', async () => {
  const index = (length) => ({
    'job/results.json': { info, tasks: [], simulation_index: Array(length).fill({}) },
    'job/simulations/a.json': simulation(),
  });
  const report = await reportOfFiles(index(1));
  expect([report.runs[0].trial.variant, report.complete]).toEqual(['small-model', true]);
  expect((await reportOfFiles(index(2))).complete).toBe(false);
});

test('a crash of tau-bench is an error, and no failed check', async () => {
  const { runs } = await reportOfFiles({
    'all.json': [{ task_id: 1, trial: 0, reward: 0, info: { error: 'list index out of range' }, traj: [] }],
  });
  expect([runs[0].test, runs[0].diagnosis.headline]).toEqual([
    undefined,
    'The run ended on an error: list index out of range',
  ]);
});
