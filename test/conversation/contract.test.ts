/*
 * What every adapter owes. Each has a story `total-fixed`, in which its agent reads src/total.js, sees `npm test`
 * fail, changes one line, sees the test pass and answers. Response n takes 500 cached and 100n other tokens, and
 * gives 10n. An adapter is excused only from what it declares that its format lacks.
 */
import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../src/formats/index.ts';
import { fixture } from '../support/files.ts';
import { reportOf } from '../support/reports.ts';
import { STORIES } from '../support/traces.ts';

const PRIVATE = /basket is wrong|now multiplies|price [+*] quantity/;

const CONTRACTS = STORIES.filter((story) => story.includes('/total-fixed'));

test('each adapter has the story', () => {
  const adapted = FORMATS.filter(({ isConversation }) => isConversation);
  expect(
    adapted.map(({ name }) => `${name}/total-fixed`).filter((story) => !CONTRACTS.includes(story)),
  ).toEqual([]);
});

describe.each(CONTRACTS)('%s', (story) => {
  const folder = fixture(story);
  const read = async (options?) => {
    const report = await reportOf(folder, options);
    expect([report.runs.length, report.complete]).toEqual([1, true]);
    const [run] = report.runs;
    const has = (what) => !run.lacks?.includes(what);
    return { report, run, has, calls: run.steps.filter(({ call }) => call && call.does !== 'other') };
  };

  test('gives the same work the same keys, statuses and facts', async () => {
    const { run, has, calls } = await read();
    expect(run.outcome).toBe(has('ending') || run.test ? 'ok' : 'unknown');
    if (!has('steps')) return expect(calls).toEqual([]);
    expect(calls.map(({ key, status }) => `${key} ${status}`)).toEqual([
      'read:src/total.js ok',
      'run:npm test failed',
      'edit:src/total.js ok',
      'run:npm test ok',
    ]);
    const [, failed, edit, passed] = calls;
    expect(failed.call).toMatchObject(has('exit codes') ? { exitCode: 1 } : { isInferred: true });
    expect(failed.message).toMatch(/^total multiplies by the quantity: expected 12, got 7 \(/);
    expect([failed.tests, passed.tests, passed.repeats]).toEqual([
      { passed: 0, failed: 1 },
      { passed: 1, failed: 0 },
      failed.id,
    ]);
    expect(edit.edits).toEqual([{ path: 'src/total.js', ...(has('diffs') && { added: 1, removed: 1 }) }]);
  });

  test('counts tokens once, and makes up neither them nor times', async () => {
    const { run, has } = await read();
    expect(run.usage && [run.usage.inputTokens, run.usage.outputTokens]).toEqual(
      has('tokens') ? [4000, 150] : undefined,
    );
    if (!has('times')) expect(run.steps.filter(({ start }) => start !== undefined)).toEqual([]);
    else if (has('steps')) expect(run.duration).toBeGreaterThan(0);
  });

  test('has the conversation only on request', async () => {
    const { report, has } = await read();
    expect(JSON.stringify(report)).not.toMatch(PRIVATE);
    if (has('working folder')) expect(JSON.stringify(report)).not.toContain('srv/basket');
    expect(JSON.stringify((await read({ includeContent: true })).report)).toContain(
      'The total now multiplies',
    );
  });
});
