import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toJunit } from '../../src/output/ci/junit.ts';
import { summaryOf, summaryText } from '../../src/output/ci/summary.ts';
import { toMarkdown } from '../../src/output/markdown/index.ts';
import { groupByCause } from '../../src/report/causes.ts';
import { MENDED, providerError, sessionOf } from '../support/agent-work.ts';
import { folderWith } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';

const FAILURE = '<failure message="the agent did not succeed"/>';
const caseOf = (suite, name, trace, failure = '') =>
  `<testcase classname="${suite}" name="${name}"><properties><property name="trace" value="${trace}"/></properties>${failure}</testcase>`;

function tested(logs, cases, options = {}) {
  const results = join(folderWith({ 'junit.xml': `<testsuite>${cases.join('')}</testsuite>` }), 'junit.xml');
  return reportOfFiles(logs, { results: [results], ...options });
}

const textsOf = (report) => [
  summaryText(summaryOf(report, { files: new Map(), notes: [] })),
  toJunit(report, { attachments: new Map(), gaps: [] }),
  toMarkdown(report),
];

const ERRORS = ['429 Rate limit reached', '529 Overloaded', 'The response was malformed', '529 Overloaded'];
const BROKEN = Object.fromEntries(
  ERRORS.map((error, index) => [
    `${index}.jsonl`,
    sessionOf(`id-${index}`, providerError(`API Error: ${error}`)),
  ]),
);
const FAILED_CASES = ERRORS.map((_, index) => caseOf('shop', `case ${index}`, `${index}.jsonl`, FAILURE));

test('one assertion that fails on three errors has three causes, and every output keeps them', async () => {
  const report = await tested(BROKEN, FAILED_CASES);
  const causes = groupByCause(report.runs).map(({ cause, runs }) => [
    cause.split('API Error: ')[1],
    runs.length,
  ]);
  expect(causes).toEqual([
    ['529 Overloaded', 2],
    ['429 Rate limit reached', 1],
    ['The response was malformed', 1],
  ]);
  for (const text of textsOf(report)) for (const error of ERRORS) expect(text).toContain(error);

  const stored = join(folderWith({ 'report.json': report }), 'report.json');
  expect(await reportOf(stored)).toEqual(report);
  expect(JSON.stringify(await reportOf(stored, { omitMessages: true }))).not.toContain('Overloaded');
});

test("a session's id ties a test to its trace", async () => {
  const { runs } = await tested({ 'log.jsonl': MENDED }, [caseOf('shop', 'refund', 'mended', FAILURE)]);
  expect(runs.map(({ title, test }) => [title, test.trace?.outcome])).toEqual([['refund', 'ok']]);
});

test('a test is named with its suite where another suite has a test of that name', async () => {
  const { runs } = await tested(BROKEN, [
    caseOf('eu', 'refund', '0.jsonl', FAILURE),
    caseOf('us', 'refund', '1.jsonl', FAILURE),
    caseOf('eu', 'ship', '2.jsonl', FAILURE),
    caseOf('us', 'ship', ''),
    caseOf('us', 'greet', '3.jsonl', FAILURE),
  ]);
  expect(runs.map(({ title }) => title).sort()).toEqual(['eu > refund', 'eu > ship', 'greet', 'us > refund']);
});

test('a passed test with a failed trace is said to have passed', async () => {
  const report = await tested({ '0.jsonl': BROKEN['0.jsonl'] }, [caseOf('shop', 'survives', '0.jsonl')]);
  for (const text of textsOf(report)) expect(text).toMatch(/test (itself )?passed/i);
});
