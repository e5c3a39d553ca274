import { expect, test } from 'vitest';
import { load } from '../../src/load/load.ts';
import { withNames } from '../../src/load/run-names.ts';
import { hashedId } from '../../src/redact/intake.ts';
import { Inputs } from '../../src/serve/follow/inputs.ts';
import { fixture } from '../support/files.ts';

const UUID = '0199c0de-0000-7000-8000-000000000003';

const runAt = (path) => ({
  id: hashedId('chosen-id'),
  key: 'session',
  title: 'Agent session',
  isUnnamed: true,
  sources: [path],
  steps: [],
});

const namesOf = (paths, root?) =>
  withNames(paths.map(runAt), new Map(paths.map((path) => [path, root]))).map(({ key, title }) => [
    key,
    title,
  ]);

test.each([
  [`${UUID}.jsonl`, '/srv/evals/refund', 'refund'],
  [`refund/${UUID}.jsonl`, '/srv/evals', 'refund'],
  [`refund/logs/attempt-2/rollout-2026-03-14T09-00-40-${UUID}.jsonl.gz`, undefined, 'refund'],
  ['refund/session-2026-03-14T09-00-3d633c82.json', undefined, 'refund'],
  ['refund/Claude-Stream.JSONL', undefined, 'refund'],
  ['refund/ses_4fKxQpLmffeZ.json', undefined, 'refund'],
  ['refund/chosen-id.jsonl', undefined, 'refund'],
  [`refund/${UUID}/subagents/agent-a1.jsonl`, undefined, 'refund'],
  ['nightly/refund-twice.jsonl', '/srv/evals', 'refund-twice'],
  ['2026-03-14_refund_20260314T090000Z.jsonl', undefined, 'refund'],
  ['shop__cart-11119.traj.json', undefined, 'shop__cart-11119'],
  ['返金/session.jsonl', undefined, '返金'],
  ['refund.tar.gz/session.jsonl', undefined, 'refund'],
  ['traces/run-2.jsonl', undefined, 'run-2'],
])('%s in %s is %s', (path, root, name) => {
  expect(namesOf([path], root)).toEqual([[name, name]]);
});

test.each([
  ['stdin', undefined],
  ['session.jsonl', '/srv/refund/traces'],
  ['session.jsonl', '/home/ada'],
  ['Users/ada/session.jsonl', '/'],
  [`${UUID}.jsonl`, '/home/ada/.claude/projects/-home-ada-shop'],
  [`projects/C--Users-ada-shop/${UUID}.jsonl`, '/home/ada/.claude'],
  [`2026/03/14/rollout-2026-03-14T09-00-40-${UUID}.jsonl`, '/home/ada/.codex/sessions'],
  [`${'9f2c'.repeat(16)}/chats/session.json`, undefined],
])('%s in %s gives no name', (path, root) => {
  expect(namesOf([path], root)).toEqual([['session', 'Agent session']]);
});

test('namesakes keep their key, and their titles say what sets them apart', () => {
  expect(
    namesOf(
      ['large/refund/session.jsonl', 'small/refund/rollout.jsonl', 'cart/run-1.jsonl', 'cart/run-2.jsonl'],
      '/evals',
    ),
  ).toEqual([
    ['refund', 'large/refund'],
    ['refund', 'small/refund'],
    ['cart', 'cart/run-1'],
    ['cart', 'cart/run-2'],
  ]);
});

test('a run that has a name keeps it, and an unchanged run stays the same object', () => {
  const runs = [{ ...runAt('refund.jsonl'), isUnnamed: undefined }, runAt('cart.jsonl')];
  const [kept, named] = withNames(runs, new Map());
  expect(kept).toBe(runs[0]);
  expect(named).not.toHaveProperty('isUnnamed');
  expect(withNames(runs, new Map())[1]).toBe(named);
});

test.each([
  [['claude-code'], 'api-overloaded'],
  [['claude-code', 'api-overloaded'], 'api-overloaded'],
  [['claude-code', 'api-overloaded', 'session.jsonl'], 'session'],
])('given %j, a report and a live page have the key %s', async (path, key) => {
  const paths = [fixture(...path)];
  const live = await new Inputs(paths, {}).update({ project: false });
  for (const { report } of [await load(paths), live])
    expect(report.runs.map((run) => run.key)).toContain(key);
});
