import { expect, test } from 'vitest';
import { gapsOf } from '../../src/viewer/rows/gaps.ts';
import { RunModel } from '../../src/viewer/run-model.ts';
import { reportOfFiles } from '../support/reports.ts';

test('the losses of a document with several runs are not all put down to each', async () => {
  const talk = [
    { role: 'user', content: 'Move my flight.' },
    { role: 'assistant', content: 'It is moved.' },
  ];
  const stray = { role: 'tool', tool_call_id: 'lost', name: 'move', content: 'ok' };
  const attempt = (trial, traj) => ({ task_id: 1, trial, reward: 0, info: {}, traj });
  const report = await reportOfFiles({ 'night.json': [attempt(0, talk), attempt(1, [...talk, stray])] });
  const whole = report.runs.find(({ trial }) => trial.attempt === 1);
  expect([...gapsOf(new RunModel(whole, report)).values()].flat()).toMatchObject([
    { description: expect.stringContaining('may be in this run or another') },
  ]);
});
