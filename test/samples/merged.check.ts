// A stream and a log of one real run, read together. SAMPLES names their folder.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reportOf } from '../support/reports.ts';
import { samplesIn } from './facts.ts';

const LOGS = {
  'claude-stream-json': 'claude-session',
  'codex-exec-json': 'codex-rollout',
  'gemini-stream-json': 'gemini-chat',
  'opencode-run-json': 'opencode-export',
};

const samples = samplesIn('recorded');
const pairs = samples.flatMap((stream) => {
  const [format, scenario] = stream.name.split('/');
  const log = samples.find(({ name }) => name === `${LOGS[format]}/${scenario}`);
  return log ? [[stream.name, stream, log]] : [];
});

test.each(pairs)('%s and its log are one run, with every fact that either records', async (_, ...both) => {
  const { runs, complete } = await reportOf(
    both.flatMap(({ folder, facts }) => facts.input.map((file) => join(folder, file))),
  );
  const [{ outcome, usage, steps }] = runs;
  const calls = steps.filter(({ call }) => call);
  const failedCalls = calls.filter(({ status }) => status === 'failed').length;
  const found = { outcome, runs: runs.length, toolCalls: calls.length, failedCalls, ...usage };
  expect(complete).toBe(both.some(({ facts }) => facts.complete));
  for (const { facts } of both) {
    const recorded = Object.entries({ outcome: facts.outcome, ...facts.counts }).filter(
      ([name]) => !facts.unrecorded?.some((each) => each.endsWith(name)),
    );
    expect(found).toMatchObject(Object.fromEntries(recorded));
  }
});
