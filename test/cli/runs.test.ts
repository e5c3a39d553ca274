import { expect, test } from 'vitest';
import { output, run } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { governedCall } from '../support/traces.ts';

const trail = () =>
  folderWith({
    'a.json': governedCall({
      runId: 'by-user',
      input: { path: 'plans/merger.txt' },
      output: { size: 12, text: 'x '.repeat(5000) },
    }),
    'b.json': governedCall({ runId: 'by-agent', actor: { type: 'ai', id: 'ai:agent' } }),
  });
const runsOf = (...flags) => JSON.parse(output(['runs', trail(), '--format', 'json', ...flags])).runs;
const ioOf = (...flags) =>
  runsOf('--actor', 'operator', ...flags)[0].steps[0].evidence.filter(
    ({ kind }) => kind === 'input' || kind === 'output',
  );

test('prints each run with its tree and decisions', async () => {
  await expect(output(['runs', fixture('governed'), '--io'])).toMatchFileSnapshot('__snapshots__/runs.txt');
});

test.each([
  [[], ['by-agent', 'by-user']],
  [['--actor', 'ai'], ['by-agent']],
  [['--actor', 'ai:agent'], ['by-agent']],
  [['--actor', 'user:operator'], ['by-user']],
])('%j keeps %j', (flags, ids) => {
  expect(runsOf(...flags).map(({ id }) => id)).toEqual(ids);
});

test('an actor with no run gets the list of actors', () => {
  const { status, stdout, stderr } = run(['runs', trail(), '--actor', 'nobody']);
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  expect(stderr).toMatch(/No run was started by nobody.*ai:agent.*operator/);
});

test('--io adds shapes, and bounded string values only with --include-content', () => {
  expect(ioOf()).toEqual([]);
  expect(ioOf('--io').map(({ type }) => type)).toEqual(['withheld', 'withheld']);
  expect(JSON.stringify(ioOf('--io'))).not.toContain('merger');

  const [input, answer] = ioOf('--io', '--include-content');
  expect(input.text).toContain('plans/merger.txt');
  expect(answer.text).toMatch(/^.{1000}… \(cut at 1,000 characters\)$/);
});
