import { describe, expect, test } from 'vitest';
import { toJunit } from '../../src/output/ci/junit.ts';
import { summaryOf, summaryText } from '../../src/output/ci/summary.ts';
import { toDiffMarkdown } from '../../src/output/markdown/diff.ts';
import { compareReports } from '../../src/suite/compare/index.ts';
import {
  edit,
  failingTest,
  FALSE_SUCCESS,
  MENDED,
  passingTest,
  providerError,
  read,
  says,
  sessionOf,
  TEST_EDITED,
} from '../support/agent-work.ts';
import { AGENT, CHAT, reportOfSpans, span, TOOL } from '../support/otlp.ts';
import { reportOfFiles } from '../support/reports.ts';
import { comparisonOf, differing, step } from './build.ts';

async function diffOf(good, bad) {
  const [before, after] = await Promise.all([good, bad].map((log) => reportOfFiles({ 'total.jsonl': log })));
  const report = compareReports(before, after);
  return { report, ...report.runs[0].comparison };
}

describe('two sessions', () => {
  test('part where the work first differs, and the first of the failures is named too', async () => {
    const { divergence, rows } = await diffOf(MENDED, FALSE_SUCCESS);
    expect(divergence.finding).toBe(
      'The agent edited "src/total.js" where the baseline first ran "npm test". Later, "npm test" failed (exit code 1); in the baseline it succeeded',
    );
    expect(divergence.row).toBe(rows.findIndex(({ type }) => type === 'missing'));
    expect(differing({ rows }).filter((row) => row.endsWith('Bash'))).toEqual([
      'missing Bash',
      'changed Bash',
      ...Array(3).fill('added Bash'),
    ]);
  });

  const start = [read('src/total.js'), failingTest];
  test.each([
    [[edit('src/total.js'), says('Done.')], 'The agent made no call where the baseline ran "npm test"'],
    [
      [edit('src/total.js'), failingTest, says('No luck.')],
      '"npm test" failed (exit code 1); in the baseline it succeeded',
    ],
    [
      [read('README.md'), edit('src/total.js'), passingTest, says('Done.')],
      'The agent read "README.md"; the baseline has no such step there',
    ],
    [
      [providerError('API Error: 529 Overloaded')],
      /^The agent met "API error".* where the baseline edited "src\/total.js"$/,
    ],
  ])('are told apart by command and file: %#', async (rest, finding) => {
    expect((await diffOf(MENDED, sessionOf('other', ...start, ...rest))).divergence.finding).toMatch(finding);
  });

  test('show the files that they changed before any step', async () => {
    const { report, files, divergence } = await diffOf(MENDED, TEST_EDITED);
    expect(files).toEqual([
      { label: 'src/total.js', good: '+1 −1', bad: 'not changed' },
      { label: 'test/total.test.js', good: 'not changed', bad: '+1 −1' },
    ]);
    expect(divergence.finding).toBe(
      'The agent edited "test/total.test.js" where the baseline edited "src/total.js"',
    );
    expect(toDiffMarkdown(report)).toMatch(/Changed files[^]*total\.test\.js[^]*First divergence/);
  });

  test('differ when only a finding does', async () => {
    const ending = (text) => sessionOf('same', edit('src/total.js'), failingTest, says(text));
    const { divergence } = await diffOf(ending('One test still fails.'), ending('All tests pass.'));
    expect(divergence.finding).toBe('No step differs, but only this run shows a false claim of success');
  });
});

describe('a run with a problem', () => {
  const BROKEN = sessionOf('broken', providerError('API Error: 529 Overloaded'));

  test.each([
    [MENDED, FALSE_SUCCESS, 'new-failure', 'New problem'],
    [FALSE_SUCCESS, FALSE_SUCCESS, 'still-failing', 'Still not OK'],
    [BROKEN, FALSE_SUCCESS, 'still-failing', 'Still not OK'],
    [FALSE_SUCCESS, BROKEN, 'new-failure', 'New failure'],
    [FALSE_SUCCESS, MENDED, 'fixed', 'Fixed'],
  ])('is neither still OK nor fixed until it is gone: %#', async (good, bad, trend, words) => {
    const { report, status } = await diffOf(good, bad);
    expect(status).toBe(trend);
    expect(toDiffMarkdown(report)).toContain(`### ${words}: total`);
    expect(summaryText(summaryOf(report, { files: new Map(), notes: [] }))).toContain(`**${words}:**`);
  });

  test('has that told before its first divergence', async () => {
    const { report, findings } = await diffOf(MENDED, FALSE_SUCCESS);
    expect(findings[0]).toMatchObject({ code: 'false-success', level: 'problem', side: 'bad' });
    expect(toDiffMarkdown(report)).toMatch(
      /^## .*: 1 new problem\n[^]*\*\*New problem:\*\*[^]*First divergence/,
    );
    expect(toJunit(report, { attachments: new Map(), gaps: [] })).toMatch(
      /New since the baseline: a false claim of success.*\nFirst divergence/,
    );
  });
});

test('a finding that the other format cannot show is no difference', () => {
  const work = [step('Bash', { call: { does: 'run' } })];
  const observations = [{ code: 'loop', level: 'problem', finding: 'It looped.' }];
  const findingsWith = (fields) => comparisonOf(work, work, { observations }, fields).findings;
  expect(findingsWith({})).toEqual([{ ...observations[0], side: 'good' }]);
  expect(findingsWith({ notChecked: ['loop'] })).toBeUndefined();
});

test('steps that a format does not record are not missing', () => {
  const comparison = comparisonOf([step('a'), step('b')], [], {}, { lacks: ['steps'] });
  expect([comparison.divergence, comparison.lacksSteps]).toEqual([undefined, true]);
});

describe('spans with a numbered step around each response', () => {
  /** Each round names the tool that it calls, is an error, or is the answer. */
  function reportOfRounds(...rounds) {
    const error = rounds.at(-1).error;
    const spans = rounds.flatMap(({ tool, error }, index) => {
      const [name, start] = [`step ${index + 1}`, 10 * index];
      const attributes = { ...CHAT, ...(error && { 'error.type': 'RateLimitError' }) };
      return [
        span(name, 'agent', { at: [start, start + 9], error }),
        span('chat', name, { spanId: `chat-${index}`, at: [start, start + 4], attributes, error }),
        ...(tool
          ? [
              span(tool, name, {
                at: [start + 5, start + 8],
                attributes: { ...TOOL, 'gen_ai.tool.name': tool },
              }),
            ]
          : []),
      ];
    });
    return reportOfSpans([span('agent', undefined, { at: [0, 100], attributes: AGENT, error }), ...spans]);
  }
  const findingOf = async (...rounds) =>
    compareReports(
      await reportOfRounds({ tool: 'quote' }, { tool: 'book' }, { tool: 'pay' }, {}),
      await reportOfRounds(...rounds),
    ).runs[0].comparison.divergence?.finding;

  test('name the step that failed, and do not call it missing', async () => {
    expect(await findingOf({ tool: 'quote' }, { error: 'Slow down' })).toBe(
      '"step 2 › chat" failed (RateLimitError); in the baseline it succeeded',
    );
  });

  test('are compared by the calls inside', async () => {
    expect(await findingOf({ tool: 'quote' }, { tool: 'book' }, { tool: 'pay' }, {})).toBeUndefined();
    expect(await findingOf({ tool: 'quote' }, { tool: 'pay' }, {})).toBe(
      'The agent called "pay" where the baseline first called "book"',
    );
  });
});
