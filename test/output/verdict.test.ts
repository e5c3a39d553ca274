import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toJunit } from '../../src/output/ci/junit.ts';
import { summaryOf, summaryText } from '../../src/output/ci/summary.ts';
import { proseWithCode } from '../../src/output/markdown/escape.ts';
import { toMarkdown } from '../../src/output/markdown/index.ts';
import { runsAsText } from '../../src/output/runs.ts';
import { groupByCause } from '../../src/report/causes.ts';
import { reportFileNames } from '../../src/suite/ci/file-names.ts';
import { folderWith } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';
import { ATTEMPTS, FALSE_SUCCESS, HEALTHY, sessionLog, tauResults, UNTESTED } from '../support/verdicts.ts';

const CLAIMED = /The agent said that the tests pass\. Its last `npm test` failed/;

const session = (records) => reportOfFiles({ 'a.jsonl': sessionLog(records) });
const attempts = (...each) => reportOfFiles({ 'results.json': tauResults(each) });
const firstScreen = (report) => toMarkdown(report).split('\n###')[0];
const headline = (report) => toMarkdown(report).split('\n')[0];
const junit = (report) => toJunit(report, { attachments: new Map(), gaps: [] });
const summary = (report) => summaryText(summaryOf(report, { files: new Map(), notes: [] }));

describe('a problem', () => {
  test('leads every output, and leaves the outcome alone', async () => {
    const report = await session(FALSE_SUCCESS);
    expect(report.outcome).toBe('ok');
    expect(report.diagnosis.headline).toMatch(CLAIMED);
    expect(headline(report)).toMatch(new RegExp(`^## Problem: ${CLAIMED.source}`));
    expect(runsAsText(report.runs)).toMatch(new RegExp(`^PROBLEM .*\n.*\n  ${CLAIMED.source}`));
    expect(summary(report)).toMatch(/^## Problem: 1 run \(1 with a problem\)/);
    expect(summary(report)).toMatch(CLAIMED);
    expect(junit(report)).toMatch(new RegExp(`<failure type="false-success" message="${CLAIMED.source}`));
  });

  test('leads among newer runs that are healthy', async () => {
    const report = await reportOfFiles({
      'a.jsonl': sessionLog(FALSE_SUCCESS, 'a'),
      'b.jsonl': sessionLog(HEALTHY, 'b', 100),
    });
    expect(headline(report)).toMatch(CLAIMED);
    expect(report.diagnosis.runId).toBe(report.runs[1].id);
  });

  test('is named beside a failed run, which keeps the diagnosis of the JSON', async () => {
    const report = await reportOfFiles({
      'a.jsonl': sessionLog(FALSE_SUCCESS),
      'results.json': tauResults([ATTEMPTS.failed]),
    });
    expect(report.diagnosis.headline).toBe('1 of 2 checks did not pass.');
    expect(firstScreen(report)).toMatch(new RegExp(`Problems in 1 other run[^]*${CLAIMED.source}`));
  });

  test('is one cause in all the runs that have its code', async () => {
    const { runs } = await reportOfFiles({
      'a.jsonl': sessionLog(FALSE_SUCCESS, 'a'),
      'b.jsonl': sessionLog(FALSE_SUCCESS, 'b').replace('npm test', 'yarn test'),
    });
    expect(groupByCause(runs).map(({ cause, runs }) => [cause, runs.length])).toEqual([
      ['The trace shows a false claim of success.', 2],
    ]);
  });
});

test('a healthy run says what earned its green', async () => {
  expect(headline(await session(HEALTHY))).toBe(
    '## OK: Changed 1 file; the last `npm test` passed after the last edit.',
  );
});

test('a caution is on the first screen, and fails nothing', async () => {
  const report = await session(UNTESTED);
  expect(firstScreen(report)).toMatch(/^## OK: .* ended OK\.\n\n\*\*Caution:\*\* .*src\/cents\.js/);
  expect(junit(report)).toContain('failures="0" errors="0"');
});

test('an observation with no level is a note', async () => {
  const stored = JSON.stringify(await session(FALSE_SUCCESS), (key, value) =>
    key === 'level' ? undefined : value,
  );
  const report = await reportOf(join(folderWith({ 'report.json': stored }), 'report.json'));
  expect(headline(report)).toMatch(/^## OK: /);
  expect(toMarkdown(report).split('### Worth noticing')[1]).toMatch(CLAIMED);
});

describe("a harness's verdict", () => {
  test.each([
    ['passed', '## OK: Graded as passed, with reward 1.', undefined],
    ['failed', '## Failed: 1 of 2 checks did not pass.', 'failure'],
    ['broken', '## Error: The run ended on an error', 'error'],
    ['ungraded', '## Not graded: No grade was found', 'skipped'],
  ])('%s reads as that alone', async (kind, start, tag) => {
    const report = await attempts(ATTEMPTS[kind]);
    expect(headline(report).slice(0, start.length)).toBe(start);
    expect(/<(failure|error|skipped)/.exec(junit(report))?.[1]).toBe(tag);
  });

  test('lists the failed checks below the headline', async () => {
    expect(firstScreen(await attempts(ATTEMPTS.failed))).toMatch(/not pass\.\n\n- `DB`\n/);
  });

  test('a score alone is no pass', async () => {
    const report = await attempts(ATTEMPTS.ungraded);
    report.runs[0].trial.scores = [{ name: 'style', value: 0.5 }];
    expect(headline(report)).toBe('## Scored: The harness gave style 0.5, and no verdict of pass or fail.');
  });

  test('a pass at a limit says both', async () => {
    const text = firstScreen(await attempts(ATTEMPTS.passedAtLimit));
    expect(text).toContain('Graded as passed');
    expect(text.match(/The turn limit was reached/g)).toHaveLength(1);
  });

  test('attempts and variants have names of their own, whatever else ran', async () => {
    const { runs } = await reportOfFiles({
      'a.json': tauResults([ATTEMPTS.passed, ATTEMPTS.failed]),
      'b.json': tauResults([ATTEMPTS.failed], 'large-model'),
    });
    const names = reportFileNames(runs);
    expect([...names.values()].map((name) => name.replace(/-[\da-f]{10}\.html$/, '')).sort()).toEqual([
      'task-3-large-model-1',
      'task-3-small-model-1',
      'task-3-small-model-2',
    ]);
    for (const run of runs) expect(reportFileNames([run]).get(run.id)).toBe(names.get(run.id));
    expect(runsAsText(runs)).toContain('FAILED  task 3 · small-model · attempt 2');
  });
});

test('a list of messages says what was done, and once what it cannot show', async () => {
  const { messages } = tauResults([{}]).simulations[0];
  const text = firstScreen(await reportOfFiles({ 'chat.json': { messages } }));
  expect(text).toMatch(/^## Unknown: The agent gave 1 response and made no call\. Whether it succeeded/);
  expect(text.match(/This format records no /g)).toHaveLength(1);
});

test.each([
  ['Its last `a <b>` failed.', 'Its last `a <b>` failed.'],
  ['Its last `a` <b> `c` failed.', '``Its last `a` <b> `c` failed.``'],
  ['Its last `a``<b>` failed.', '```Its last `a``<b>` failed.```'],
])('the code in %j is kept only where the rest is plain', (sentence, markdown) => {
  expect(proseWithCode(sentence)).toBe(markdown);
});
