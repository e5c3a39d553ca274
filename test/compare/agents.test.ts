import { expect, test } from 'vitest';
import { comparisonOf, differing, step } from './build.ts';

const turn = (...children) => [step('Turn 1', { kind: 'turn' }, ...children)];
const response = (model) => step('model', { kind: 'step', type: 'model', model, summary: model });
const call = (tool, key, facts = {}, fields = {}) => {
  const [does, subject] = key.split(':');
  return step(tool, {
    key,
    call: { does: does === 'tool' ? 'other' : does, subject, ...facts },
    summary: tool,
    ...fields,
  });
};
const edit = (tool, counts) =>
  call(tool, 'edit:a.js', {}, { files: ['a.js'], edits: [{ path: 'a.js', ...counts }] });
const OTHER_AGENT = { producer: { name: 'Other' } };

const mended = turn(
  response('large'),
  call('TodoWrite', 'tool:TodoWrite'),
  call('Grep', 'search:src'),
  edit('Write', { added: 2 }),
  call('Bash', 'run:npm test'),
);

test('two agents that did the same work do not diverge', () => {
  const other = turn(
    step('instructions', { kind: 'step', type: 'instructions' }),
    call('shell', 'search:rg', { exitCode: 0 }),
    step('api-error!', { kind: 'step', event: { what: 'retry' } }),
    response('small'),
    edit('apply_patch', { added: 2, removed: 1 }),
    response('small'),
    call('shell', 'run:npm test', { exitCode: 0 }),
  );
  const settings = [{ type: 'facts', title: 'Session', facts: [{ label: 'Started from', value: 'script' }] }];
  expect(comparisonOf(mended, other, {}, { ...OTHER_AGENT, evidence: settings }).divergence).toBeUndefined();
});

test('two agents diverge where their work does', () => {
  const other = turn(
    call('shell', 'search:rg'),
    call('mcp__shop__refund', 'tool:mcp__shop__refund'),
    edit('apply_patch', { added: 9 }),
    call('shell!', 'run:npm test', { exitCode: 1 }),
  );
  expect(differing(comparisonOf(mended, other, {}, OTHER_AGENT))).toEqual([
    'added mcp__shop__refund',
    'changed apply_patch',
    'changed shell',
  ]);
});

test('another model is no divergence, but one agent that loads other instructions is', () => {
  expect(comparisonOf(turn(response('large')), turn(response('small'))).divergence).toBeUndefined();
  const loading = turn(step('instructions', { kind: 'step', type: 'instructions' }), response('large'));
  expect(differing(comparisonOf(turn(response('large')), loading))).toEqual(['added instructions']);
});

test.each([
  [{ exitCode: 127 }, {}, '"Exit code" is "127"; in the baseline it was "1"'],
  [
    {},
    { errors: [{ code: 'TypeError', test: 'adds' }] },
    '"Errors" is "TypeError"; in the baseline it was "AssertionError"',
  ],
  [{}, { errors: [{ test: 'rounds' }] }, '"Failed tests" is "rounds"; in the baseline it was "adds"'],
  [{}, { tests: { passed: 1, failed: 2 } }, '"Number of failed tests" is "2"; in the baseline it was "1"'],
])('a call that fails in another way diverges: %j %j', (facts, fields, change) => {
  const known = { errors: [{ code: 'AssertionError', test: 'adds' }], tests: { passed: 2, failed: 1 } };
  const before = turn(call('Bash!', 'run:npm test', { exitCode: 1 }, known));
  const after = turn(call('Bash!', 'run:npm test', facts, fields));
  expect(comparisonOf(before, after).divergence.finding).toBe(`In "npm test", ${change}`);
});

test('the commit is stated apart from the steps', () => {
  const { provenance, divergence } = comparisonOf(
    mended,
    mended,
    { commit: 'a1b2c3d' },
    { commit: 'e4f5a6b' },
  );
  expect(provenance).toEqual([{ label: 'Commit', good: 'a1b2c3d', bad: 'e4f5a6b' }]);
  expect(divergence).toBeUndefined();
});

test('a session of an earlier release is compared by its outcome, which may flip', () => {
  const earlier = turn(step('Bash npm test'));
  expect(comparisonOf(earlier, mended, { key: 'claude-code' }, { outcome: 'failed' })).toMatchObject({
    status: 'new-failure',
    outcomeOnly: true,
    divergence: { finding: 'The verdict flipped from ok to failed; the steps were not compared' },
  });
});

test('one trace that two releases judge differently is no new failure', () => {
  const trace = { id: 'same', start: 1, duration: 2 };
  const [earlier, today] = [
    { ...trace, key: 'claude-code' },
    { ...trace, outcome: 'stopped' },
  ];
  const { status, divergence, changes } = comparisonOf(turn(step('Bash npm test')), mended, earlier, today);
  expect([status, divergence]).toEqual(['still-failing', undefined]);
  expect(changes).toEqual([{ label: 'Outcome', good: 'ok', bad: 'stopped' }]);
});
