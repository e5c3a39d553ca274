import { expect, test } from 'vitest';
import { output, run } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { NO_CI } from '../support/nights.ts';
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

test('--actor finds an actor whose name is masked', () => {
  const actors = ['release@example.com', 'nightly@example.com'];
  const folder = folderWith(
    Object.fromEntries(
      actors.map((id, index) => [
        `${index}.json`,
        governedCall({ runId: `run-${index}`, actor: { type: 'user', id } }),
      ]),
    ),
  );
  const json = output(['runs', folder, '--actor', actors[0], '--format', 'json']);
  expect(JSON.parse(json).runs.map(({ id }) => id)).toEqual(['run-0']);
  expect(json).not.toContain('example.com');
});

test('a flag before "runs" is rejected, not ignored', () => {
  expect(run(['--redact', 'operator', 'runs', trail()])).toEqual({
    status: 2,
    stdout: '',
    stderr: 'Write --redact after "runs", not before it.\n',
  });
});

test('--include-content warns, unless a stored report has no content to give', () => {
  const stored = folderWith({ 'report.json': output([trail(), '--format', 'json']) });
  expect(run(['runs', trail(), '--include-content']).stderr).toMatch(/^Warning: /);
  expect(run(['runs', 'report.json', '--include-content'], { cwd: stored }).stderr).toBe('');
});

test('a report of a night with no run says that it holds none', () => {
  const cwd = folderWith();
  run(['ci', 'gone', '--out-dir', 'out'], { cwd, env: NO_CI });
  expect(run(['runs', 'out/report.json'], { cwd }).stderr).toMatch(/^This report holds no run\./);
});
