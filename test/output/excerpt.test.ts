import { expect, test } from 'vitest';
import { diagnosisAsMarkdown } from '../../src/output/markdown/excerpt.ts';
import { jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';
import { governedCall } from '../support/traces.ts';

const whole = jsonLines([governedCall({ runId: 'whole' })]);
const cut = jsonLines([
  {
    name: 'policy.evaluated',
    envelope: {
      id: 'asked',
      source: 'gateway',
      kind: 'audit',
      traceId: 'cut',
      correlationId: 'a',
      timestampMs: 1,
    },
    payload: { request: { id: 'net.upload' } },
  },
]);

test.each([
  ['another file', { 'a.jsonl': cut, 'b.jsonl': whole }],
  ['the same file', { 'a.jsonl': cut + whole }],
])('the diagnosis of a run does not blame it for the loss of one in %s', async (_, files) => {
  const report = await reportOfFiles(files);
  const told = report.runs.map((run) => [
    run.id,
    /Incomplete|No loss detected/.exec(diagnosisAsMarkdown(report, run))[0],
  ]);
  expect(Object.fromEntries(told)).toEqual({ cut: 'Incomplete', whole: 'No loss detected' });
});
