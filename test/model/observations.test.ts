import { expect, test } from 'vitest';
import { observationsOf } from '../../src/diagnose/observations.ts';

const findings = (...steps) =>
  observationsOf({ steps: steps.map((step, index) => ({ id: `s${index}`, status: 'ok', ...step })) }).map(
    ({ stepId, finding }) => `${stepId}: ${finding}`,
  );
const call = (name, status = 'ok', more = {}) => ({ kind: 'call', name, key: name, status, ...more });
const turn = (inputTokens) => ({ kind: 'turn', usage: { inputTokens, outputTokens: 0 } });

test.each([
  ['a clean run', [call('Read'), call('Edit', 'failed'), call('Edit', 'failed')], []],
  [
    'a call that keeps failing',
    [call('Bash', 'failed'), call('Edit'), call('Bash', 'failed'), call('Bash', 'failed')],
    ['s3: Bash failed 3 times.'],
  ],
  [
    'a denial near the end',
    [call('Bash', 'refused', { summary: 'git push' }), call('Read')],
    ['s0: Bash (git push) was refused, and only 1 call followed.'],
  ],
  ['an early denial', [call('Bash', 'refused'), call('Read'), call('Read'), call('Read')], []],
  [
    'calls with no answer',
    [call('Bash', 'unfinished'), call('Read', 'unfinished')],
    ['s0: Bash never finished, nor did 1 other call.'],
  ],
  [
    'a compaction',
    [{ type: 'compaction' }],
    ['s0: The conversation was compacted once, so later steps did not see all that came before.'],
  ],
  ['uneven turns', [turn(100), turn(900)], ['s1: Of 2 turns, the largest used 900 of 1,000 tokens.']],
  [
    "time, without a parent's",
    [
      call('Agent', 'ok', { duration: 9000 }),
      call('Bash', 'ok', { parentId: 's0', duration: 2000 }),
      call('Bash', 'ok', { duration: 3000 }),
      { type: 'model', duration: 4000 },
    ],
    ['s2: The largest share of time went to Bash: 5.0 s of 9.0 s, adding up all calls and responses.'],
  ],
])('%s', (_, steps, expected) => {
  expect(findings(...steps)).toEqual(expected);
});
