import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, folderWith } from '../support/files.ts';
import { reportOf } from '../support/reports.ts';

const STORY = fixture('promptfoo/check-fails-and-provider-errs');
const row = (testIdx, promptIdx, question, more?) => ({
  testIdx,
  promptIdx,
  success: true,
  provider: { id: 'demo' },
  testCase: { vars: { question } },
  response: { output: 'Yes' },
  ...more,
});
const lines = (rows) => rows.map((each) => JSON.stringify(each)).join('\n');
const whole = (results, more?) =>
  JSON.stringify({ results: { version: 3, results, stats: { successes: 1 }, ...more } });
const namesOf = ({ runs }) =>
  runs.map(({ trial }) => [trial.task, trial.variant, trial.attempt].join('|')).sort();
const junit = `<testsuites><testsuite name="[demo:chat:small] prompt 1">
  <testcase name="test 2: names the delivery day"><failure message="Assertion failed"/></testcase>
  <testcase name="test 3: offers a gift card"><error message="Evaluation error"/></testcase>
</testsuite></testsuites>`;

test("a provider's error is no failed check, and a reason is content", async () => {
  const report = await reportOf(STORY);
  expect(report.runs.map((run) => [run.outcome, run.test?.checks.names, run.ending?.how])).toEqual([
    ['failed', ['equals'], undefined],
    ['failed', undefined, 'error'],
  ]);
  expect(JSON.stringify(report)).not.toMatch(/depot|Friday|parcel|Help the/);
});

test('repeats are attempts, and prompts are variants', async () => {
  const rows = [row(2, 0, 'b'), row(1, 0, 'a'), row(0, 1, 'a'), row(0, 0, 'a')];
  expect(namesOf(await reportOf(folderWith({ 'r.jsonl': lines(rows) })))).toEqual([
    'test 1|demo, prompt 1|1',
    'test 1|demo, prompt 1|2',
    'test 1|demo, prompt 2|',
    'test 2|demo, prompt 1|',
  ]);
});

test('an eval that was saved in both forms is read once', async () => {
  const rows = [row(0, 0, 'a', { id: 'row-one-of-the-eval' })];
  const { runs } = await reportOf(folderWith({ 'r.jsonl': lines(rows), 'r.json': whole(rows) }));
  expect(runs).toHaveLength(1);
});

test('version 2 names its tests in a table', async () => {
  const old = { success: false, error: 'Timed out', provider: { id: 'demo' }, vars: { q: 'a' } };
  const table = { body: [{ description: 'greets', test: { vars: { q: 'a' } } }] };
  const { runs } = await reportOf(folderWith({ 'r.json': whole([old], { version: 2, table }) }));
  expect(runs).toMatchObject([{ title: 'greets', ending: { how: 'error' } }]);
});

test('its JUnit adds nothing to its results, and alone tells an error from a failure', async () => {
  const file = join(folderWith({ 'r.xml': junit }), 'r.xml');
  expect((await reportOf([STORY, file])).runs).toHaveLength(2);
  expect((await reportOf(file)).runs.map((run) => [run.outcome, run.test?.status])).toEqual([
    ['failed', 'failed'],
    ['failed', undefined],
  ]);
});

test('an answer that is empty or wrong is a failure, even with no result of grading', async () => {
  const rows = [
    row(0, 0, 'a', { success: false, failureReason: 0, error: 'No output', response: {} }),
    row(1, 0, 'b', { success: false, error: 'Expected output to contain "Lisbon"' }),
  ];
  const report = await reportOf(folderWith({ 'r.json': whole(rows) }));
  expect(report.runs.map((run) => run.test?.status)).toEqual(['failed', 'failed']);
  expect(JSON.stringify(report)).not.toContain('Lisbon');
});

test("a provider's arguments and its raw response are content", async () => {
  const raw = 'the parcel lies at the depot in Lisbon';
  const provider = { id: 'exec: python bot.py --system "Speak only of Lisbon"' };
  const failed = { success: false, failureReason: 2, error: `No JSON: ${raw}`, response: { raw }, provider };
  const report = await reportOf(folderWith({ 'r.json': whole([row(0, 0, 'a', failed)]) }));
  expect(report.runs[0].trial.variant).toBe('exec: python bot.py');
  expect(JSON.stringify(report)).not.toContain('Lisbon');
});
