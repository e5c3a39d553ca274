import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gradeOf } from '../../src/formats/inspect/scores.ts';
import { fixture } from '../support/files.ts';
import * as packing from '../support/packing.ts';
import { reportOfFiles } from '../support/reports.ts';

const { samples, ...header } = JSON.parse(readFileSync(fixture('inspect/total-fixed/basket.json'), 'utf8'));
const { status, results, ...start } = header;
const [story] = samples;
const json = JSON.stringify;
const zipOf = (files) => packing.zipOf(Object.entries(files));

const user = (content) => ({ role: 'user', content });
const call = (id, name, input = {}) => ({ id, function: name, arguments: input });
const model = (span_id, input, calls, more = {}) => ({
  event: 'model',
  span_id,
  input,
  output: {
    choices: [{ message: { role: 'assistant', content: calls ? '' : 'Done.', tool_calls: calls } }],
    usage: { input_tokens: 10, output_tokens: 1 },
  },
  ...more,
});
const span = (id, type, parent_id) => ({ event: 'span_begin', id, type, name: id, parent_id });
const readSample = async (fields) => {
  const sample = { id: 1, epoch: 1, target: '', messages: [], ...fields };
  const report = await reportOfFiles({ 'log.json': json({ ...header, samples: [sample] }) });
  expect([report.complete, report.runs.length]).toEqual([true, 1]);
  return report.runs[0];
};
const callsOf = (run) => run.steps.filter((step) => step.call).map((step) => `${step.key} ${step.status}`);

test('an archive gives its samples the header that follows them, and a repeated member replaces the earlier', async () => {
  const name = 'samples/basket-total_epoch_1.json';
  const earlier = packing.unfinishedZipOf([[name, json({ ...story, scores: { judge: { value: 'I' } } })]]);
  const later = zipOf({
    [name]: json(story),
    'header.json': json(header),
    '_journal/start.json': json(start),
  });
  const { runs, complete } = await reportOfFiles({ 'a.eval': Buffer.concat([earlier, later]) });
  expect([complete, runs.map(({ key, test, trial }) => [key, test.status, trial.variant])]).toEqual([
    true,
    [['shop > basket-total', 'passed', 'acme/coder-1']],
  ]);
});

test.each([
  ['has only the start of its journal', { '_journal/start.json': start }, /not finished/],
  ['was cancelled', { 'header.json': { ...header, status: 'cancelled' } }, /cancelled/],
  ['lacks a sample', { 'header.json': { ...header, results: { completed_samples: 3 } } }, /lacks 2 samples/],
  ['has no header', {}, /header is missing/],
])('a log that %s is incomplete', async (_, members, reason) => {
  const files = Object.entries({ ...members, 'samples/1_epoch_1.json': story }).map(([name, value]) => [
    name,
    json(value),
  ]);
  const report = await reportOfFiles({ 'a.eval': zipOf(Object.fromEntries(files)) });
  expect([report.complete, report.runs.length]).toEqual([false, 1]);
  expect(json(report.sources)).toMatch(reason);
});

test('an eval that failed before any sample is a failed run, without the request that its error quotes', async () => {
  const error = { message: "RuntimeError('No sandbox\\nRequest:\\nthe private prompt')" };
  const report = await reportOfFiles({ 'log.json': json({ ...header, status: 'error', error }) });
  expect(report).toMatchObject({ complete: false, runs: [{ title: 'shop', outcome: 'failed' }] });
  expect(json(report)).toContain('No sandbox');
  expect(json(report)).not.toContain('private prompt');
});

test.each([
  [['C'], true],
  [[0], false],
  [[true, 'C', 1], true],
  [['I', 0.5], false],
  [[1, 0.5], undefined],
  [['C', 'I'], undefined],
  [['C', 'P'], undefined],
  [[{ a: 1 }], undefined],
  [[], undefined],
])('the scores %j give the verdict %s', (values, passed) => {
  expect(gradeOf({ ...values.map((value) => ({ value })) }).passed).toBe(passed);
});

test('a handoff is a subagent, whose tokens count', async () => {
  const handoff = call('h', 'transfer_to_reviewer');
  const run = await readSample({
    events: [
      span('main', 'agent'),
      model('main', [user('Go')], [handoff]),
      span('handoff', 'handoff', 'main'),
      span('tool', 'tool', 'handoff'),
      { event: 'tool', span_id: 'handoff', ...handoff, result: 'ok' },
      span('reviewer', 'agent', 'tool'),
      model('reviewer', [user('Review')]),
      model('main', []),
    ],
  });
  const subagent = run.steps.find(({ type }) => type === 'subagent');
  expect([subagent.key, subagent.usage.inputTokens, run.usage.inputTokens]).toEqual([
    'delegate:reviewer',
    10,
    30,
  ]);
});

test('a rejected call is refused, and one that a limit cut off is no loss', async () => {
  const [first, second] = [call('a', 'bash', { cmd: 'make' }), call('b', 'python', { code: 'print(1)' })];
  const run = await readSample({
    limit: { type: 'message' },
    events: [
      model(undefined, [user('Go')], [first]),
      { event: 'tool', ...first, error: { type: 'approval', message: 'No.' } },
      model(undefined, [], [second]),
    ],
  });
  expect(callsOf(run)).toEqual(['run:make refused', 'run:python3 unfinished']);
  expect(run.ending).toMatchObject({ how: 'limit', limit: 'turns' });
});

test('an agent behind the bridge has its results in the next request', async () => {
  const result = {
    role: 'tool',
    tool_call_id: 'a',
    content: '',
    error: { type: 'unknown', message: 'No such file' },
  };
  const run = await readSample({
    events: [
      model(undefined, [user('Go')], [call('a', 'Read', { file_path: 'a.txt' })]),
      model(undefined, [user('Go'), { role: 'assistant', content: '' }, result]),
    ],
  });
  expect([callsOf(run), run.outcome]).toEqual([['read:a.txt failed'], 'ok']);
});

test("a failed request is the provider's error, and no verdict", async () => {
  const events = [model(undefined, [user('Go')], undefined, { error: 'Overloaded' })];
  const run = await readSample({ events, error: { message: 'RetryError()' } });
  expect([run.outcome, run.ending.how, run.test]).toEqual(['failed', 'error', undefined]);
});

test('a score that repeats the answer is withheld, and a category is not', async () => {
  const messages = [user('Name a capital.'), { role: 'assistant', content: 'It is Lisbon.' }];
  const scores = { pick: { value: { city: 'lisbon', tone: 'polite' } } };
  const { trial } = await readSample({ messages, scores });
  expect(trial.scores.map(({ value }) => value)).toEqual(['withheld', 'polite']);
});

test("a scorer's error outweighs a limit, and does not quote the grader", async () => {
  const reason = 'the essay leaves out the siege of Lisbon';
  const output = { choices: [{ message: { role: 'assistant', content: reason } }] };
  const run = await readSample({
    events: [model(undefined, [user('Write.')]), span('s', 'scorer'), model('s', [], undefined, { output })],
    limit: { type: 'message' },
    error: { message: `ValueError('no grade in: ${reason}')` },
  });
  expect(run.ending.how).toBe('crash');
  expect(JSON.stringify(run)).not.toContain('Lisbon');
});

test('a budget of tokens is not told as a response that was cut off', async () => {
  const messages = [user('Write.'), { role: 'assistant', content: 'Once' }];
  const cut = await readSample({ messages, output: { choices: [{ stop_reason: 'max_tokens' }] } });
  const spent = await readSample({ messages, limit: { type: 'token' } });
  expect([cut, spent].map(({ diagnosis }) => diagnosis.finding)).toEqual([
    'The last response was cut off at the token limit',
    'The run reached a token limit',
  ]);
});
