import { expect, test } from 'vitest';
import { jsonLines } from '../support/files.ts';
import { reportOfFiles } from '../support/reports.ts';
import { governedCall } from '../support/traces.ts';

const prompt = 'Summarise the confidential merger plan for the board';
const password = 'correct-horse-7';
const message = `rejected ${prompt} from ${password}`;

const failedCall = (fields) => governedCall({ spanId: 'failed', error: { message }, ...fields });
const evaluation = {
  name: 'policy.evaluated',
  envelope: { id: 'asked', traceId: 'run-1', correlationId: 'failed' },
  payload: { request: { argsPreview: { prompt, password } } },
};
const trace = (fields) => ({
  traceVersion: 1,
  traceId: 'trace-1',
  steps: [],
  errorEnvelope: { message },
  ...fields,
});

test.each([
  ["the call's own body", [failedCall({ input: { body: prompt, password } })]],
  ['an earlier call', [governedCall({ input: { intent: prompt, password } }), failedCall()]],
  ["the policy's preview", [evaluation, failedCall()]],
  ['nested evidence', [trace({ errorEnvelope: { message, evidence: { request: { prompt, password } } } })]],
  ['unknown fields of a trace', [trace({ prompt, password })]],
  ['a step that passed', [trace({ steps: [{ action: 'fill', status: 'ok', value: prompt, password }] })]],
  [
    'the step that failed',
    [
      trace({
        errorEnvelope: null,
        steps: [{ action: 'fill', status: 'error', error: message, value: prompt, password }],
      }),
    ],
  ],
  ['a printed result', [{ ok: false, status: 'error', vendor: 'grok', error: message, prompt, password }]],
])('an error that quotes %s is masked', async (_, records) => {
  const report = await reportOfFiles({ 'trace.jsonl': jsonLines(records) });
  expect(report.diagnosis.headline).toMatch(/rejected \[redacted:prompt#1\] from \[redacted:secret#1\]$/);
  expect(JSON.stringify(report)).not.toMatch(/merger|horse/);
});
