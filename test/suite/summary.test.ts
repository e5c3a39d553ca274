import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toMarkdown } from '../../src/output/markdown/index.ts';
import { compareReports } from '../../src/suite/compare/index.ts';
import { abridged } from '../../src/suite/summary/abridge.ts';
import { opensOnSuite, overviewOf } from '../../src/suite/summary/index.ts';
import { writeEvalNight } from '../../scripts/bench/generate/harbor.ts';
import { answer, chain, user } from '../support/claude-code.ts';
import { fixture, folderWith, jsonLines } from '../support/files.ts';
import { junit } from '../support/nights.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

const variantsOf = ({ suite }) => suite.variants.map(({ name, runs, passed }) => `${name} ${passed}/${runs}`);
const tasksOf = ({ suite }) => suite.tasks.map(({ name, flaky }) => (flaky ? `${name} (flaky)` : name));

const reportOfResults = (suites, day?) =>
  reportOf([], { results: [join(folderWith({ 'results.xml': junit(suites, day) }), 'results.xml')] });

/** Each is `path: model`, with a "!" after the model if the session was cut off. */
function sessions(models) {
  const files = Object.entries(models).map(([path, model], index) => {
    const reply = answer(`m${index}`, 'Done.', { model: model.replace('!', '') });
    const records = [
      user('Go.'),
      reply,
      ...(model.endsWith('!') ? [user('[Request interrupted by user]')] : []),
    ];
    const sessionId = `0b5e55ed-1111-4222-8333-44445555666${index}`;
    return [
      path.replace('*', sessionId),
      jsonLines(chain(records, { name: `s${index}`, firstSecond: 9 * index, sessionId })),
    ];
  });
  return reportOfFiles(Object.fromEntries(files));
}

describe('variants and tasks', () => {
  test('are the models of sessions that repeat the same tasks', async () => {
    const report = await sessions({
      'a/login.jsonl': 'big',
      'a/cart.jsonl': 'big',
      'b/login.jsonl': 'small!',
      'b/cart.jsonl': 'small',
    });
    expect(variantsOf(report)).toEqual(['big 2/2', 'small 1/2']);
    expect(tasksOf(report)).toEqual(['cart', 'login']);
  });

  test('are the folders where the model is the same', async () => {
    const report = await sessions({ 'terse/login.jsonl': 'big', 'wordy/login.jsonl': 'big!' });
    expect(variantsOf(report)).toEqual(['terse 1/1', 'wordy 0/1']);
  });

  test('take numbered folders for attempts', async () => {
    const report = await sessions({ 'run-1/login.jsonl': 'big', 'run-2/login.jsonl': 'big!' });
    expect([variantsOf(report), tasksOf(report)]).toEqual([['big 1/2'], ['login (flaky)']]);
  });

  test('never take sessions with no name for attempts at one task', async () => {
    const folder = (await sessions({ '*.jsonl': 'big', './*.jsonl': 'big!' })).runs.map((run) => ({
      ...run,
      key: 'session',
    }));
    expect(overviewOf({ runs: folder, sources: [] }).rows).toHaveLength(2);
  });

  test('are the JUnit suites, with the tests that left no trace', async () => {
    const report = await reportOfResults({
      old: { adds: true, sorts: false },
      new: { adds: true, sorts: true },
    });
    expect(variantsOf(report)).toEqual(['new 2/2', 'old 1/2']);
    expect(tasksOf(report)).toEqual(['adds', 'sorts']);
  });

  test("are the classes of one suite, and promptfoo's errors stay with their provider", async () => {
    const cases = (...all) =>
      all
        .map(
          ([owner, inner = '']) => `<testcase classname="${owner}" name="test 1: adds">${inner}</testcase>`,
        )
        .join('');
    const read = (xml) => reportOf([], { results: [join(folderWith({ 'r.xml': xml }), 'r.xml')] });
    const classes = await read(
      `<testsuite name="evals">${cases(['big'], ['small', '<failure/>'])}</testsuite>`,
    );
    expect(variantsOf(classes)).toEqual(['evals > big 1/1', 'evals > small 0/1']);
    const providers = await read(
      `<testsuites>${cases(['[a] prompt 1'], ['[b] prompt 1', '<error/>'])}</testsuites>`,
    );
    expect(providers.suite.variants[1]).toEqual({
      name: '[b] prompt 1',
      runs: 1,
      passed: 0,
      failed: 0,
      errors: 1,
    });
  });

  test('are absent for one run, and the runs of one log open on their own verdict', async () => {
    expect((await reportOf(fixture('harbor/total-fixed'))).suite).toBeUndefined();
    expect(opensOnSuite(await reportOf(fixture('governed/hold-approved')))).toBe(false);
    expect(opensOnSuite(await reportOf(fixture('harbor')))).toBe(true);
  });
});

test('the Markdown says who won, and whether that could be chance', async () => {
  const tests = (passing) =>
    Object.fromEntries([...'abcdefgh'].map((name, index) => [name, index < passing]));
  const markdown = toMarkdown(await reportOfResults({ old: tests(1), new: tests(7) }));
  expect(markdown).toMatch(/^## Failed: `new` passed 88% and `old` 13%\./);
  expect(markdown).toContain('won 6 and lost 0 of 8 tasks: that is unlikely to be chance (p = 0.031)');
  expect(markdown).toContain('100% of failures');
});

test('history keeps thirty nights', async () => {
  let report;
  for (let day = 1; day <= 31; day++) {
    const tonight = await reportOfResults({ shop: { adds: true, sorts: day < 31 } }, day);
    report = compareReports(report, tonight, { isNextNight: true });
  }
  const { nights, rows } = overviewOf(report);
  expect(nights.map(({ start }) => new Date(start).getUTCDate())).toEqual(
    Array.from({ length: 30 }, (_, i) => i + 2),
  );
  expect(rows.map(({ cells }) => cells[0].trend?.is)).toEqual([undefined, 'new-failure']);
});

test('a large index keeps every figure, and the steps of a pass beside a failure', async () => {
  const jobs = folderWith();
  writeEvalNight(jobs, { tasks: 6, models: ['big', 'small', 'tiny'], attempts: 2, calls: 6 }, 0);
  const small = await reportOf(jobs);
  expect(abridged(small)).toBeUndefined();

  const large = { ...small, runs: small.runs.map((run) => ({ ...run, actor: 'x'.repeat(200_000) })) };
  const { report, whole } = abridged(large);
  const counts = ({ columns, patterns }) => [
    columns.map(({ name, passed, failed }) => [name, passed, failed]),
    patterns.ranked.map(({ name, failures }) => [name, failures]),
  ];
  expect(counts(overviewOf(report))).toEqual(counts(overviewOf(small)));
  const kept = report.runs.filter(({ steps }) => steps.length > 0);
  expect(kept.map(({ id }) => id).sort()).toEqual(whole.toSorted());
  expect(new Set(kept.map(({ outcome }) => outcome))).toEqual(new Set(['ok', 'failed']));
});
