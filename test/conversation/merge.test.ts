import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture, jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';

/** The records of a story, as those of one and the same session. */
const story = (format, file) =>
  readFileSync(fixture(format, 'total-fixed', file), 'utf8')
    .replace(/7074a100-\d{4}/g, '7074a100-0000')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const [log, stream] = [story('claude-code', 'session.jsonl'), story('claude-code-stream', 'stream.jsonl')];
const [chat, events] = [story('gemini-chat', 'chat.jsonl'), story('gemini-stream', 'stream.jsonl')];
const result = stream.at(-1);
const atLimit = [...stream.slice(0, -2), { ...result, subtype: 'error_max_turns' }];

async function merged(...files) {
  const { runs, complete } = await reportOfFiles(
    Object.fromEntries(files.map((records, index) => [`${index}.jsonl`, jsonLines(records)])),
  );
  const calls = runs[0].steps.filter(({ call }) => call).length;
  return { ...runs[0], runs: runs.length, complete, calls };
}

test.each([
  ['its stream', [log, stream]],
  ['its stream, given first', [stream, log]],
  ['its result', [log, [result]]],
  ['its stream and its result', [log, stream, [result]]],
])('a log and %s are one run, with the steps of the log and the cost of the other', async (_, files) => {
  const run = await merged(...files);
  expect(run).toMatchObject({ runs: 1, complete: true, outcome: 'ok', calls: 4, cost: 0.0075 });
  expect([run.lacks, run.sources.length]).toEqual([undefined, files.length]);
  expect(run.usage).toEqual({ inputTokens: 4000, outputTokens: 150, cacheReadTokens: 2500 });
});

test.each([
  ['log', [log.slice(0, 4), stream]],
  ['stream', [log, stream.slice(0, 4)]],
])('a %s that was cut is no loss beside a whole record', async (_, files) => {
  expect(await merged(...files)).toMatchObject({ runs: 1, complete: true, outcome: 'ok', calls: 4 });
});

test('a result does not make up for the steps that a log lost', async () => {
  expect(await merged(log.slice(0, 3), [atLimit.at(-1)])).toMatchObject({
    complete: false,
    ending: { how: 'limit' },
    usage: { inputTokens: 4000 },
  });
});

test('the error that only the stream has ends the steps of the chat', async () => {
  const failure = { ...events.at(-1), status: 'error', error: { message: '[API Error: Quota exceeded]' } };
  const run = await merged(chat.slice(0, -1), [...events.slice(0, -3), failure]);
  expect(run).toMatchObject({
    runs: 1,
    complete: true,
    outcome: 'failed',
    ending: { stepId: run.steps.at(-1).id },
  });
  expect(run.diagnosis.headline).toContain('Quota exceeded');
  expect([run.steps[0].status, run.steps.find(({ call }) => call?.exitCode).call.exitCode]).toEqual([
    'failed',
    1,
  ]);
});

const resumed = [
  ...log,
  { ...log[0], uuid: 'again', parentUuid: log.at(-1).uuid },
  { ...log.at(-1), uuid: 'last', parentUuid: 'again', message: { ...log.at(-1).message, id: 'last' } },
];

test('a session that went on does not end as its earlier stream did', async () => {
  const run = await merged(resumed, atLimit);
  expect([run.runs, run.outcome, run.cost]).toEqual([1, 'ok', undefined]);
});

test('two streams of one session are both kept, unless its log holds them', async () => {
  const later = [{ ...stream[0], uuid: 'later' }, ...stream.slice(-2)];
  expect((await merged(stream, later)).runs).toBe(2);
  expect((await merged(stream, stream)).runs).toBe(1);
  expect(await merged(resumed, stream, later)).toMatchObject({
    runs: 1,
    calls: 4,
    usage: { inputTokens: 5000 },
  });
});
