import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { FALSE_SUCCESS, HEALTHY, sessionLog, UNTESTED } from '../support/verdicts.ts';

const sessions = () =>
  folderWith({
    'false.jsonl': sessionLog(FALSE_SUCCESS, 'false'),
    'healthy.jsonl': sessionLog(HEALTHY, 'healthy'),
    'untested.jsonl': sessionLog(UNTESTED, 'untested'),
  });

test.each([
  ['false.jsonl --format json', 'failed', 0],
  ['false.jsonl --format json', 'problem', 1],
  ['untested.jsonl --format json', 'problem', 0],
  ['untested.jsonl --format json', 'untested-edit', 1],
  ['runs false.jsonl', 'false-success', 1],
  ['runs false.jsonl', 'loop', 0],
  ['diff healthy.jsonl false.jsonl --format json', 'problem', 1],
  ['diff false.jsonl healthy.jsonl --format json', 'problem', 0],
])('%s --fail-on %s exits %i', (args, gate, status) => {
  expect(run([...args.split(' '), '--fail-on', gate], { cwd: sessions() }).status).toBe(status);
});

test('a mistyped code is refused with the list', () => {
  const { status, stderr } = run(['false.jsonl', '--fail-on', 'false-sucess'], { cwd: sessions() });
  expect(status).toBe(2);
  expect(stderr).toMatch(/problem, false-success, weakened-test/);
});

test('ci writes the report of a run that ended OK with a problem, and of no other', () => {
  const cwd = sessions();
  expect(run(['ci', '.', '--out-dir', 'out', '--fail-on', 'problem'], { cwd }).status).toBe(1);
  const read = (name) => readFileSync(join(cwd, 'out', name), 'utf8');
  const reports = readdirSync(join(cwd, 'out')).filter((name) => /-[\da-f]{10}\.html$/.test(name));
  expect(reports).toHaveLength(1);
  expect(read(reports[0])).toContain('The agent said that the tests pass.');
  expect(read('index.html')).toContain('<header class="verdict of-suite is-problem">');
  expect(read('index.html')).toContain(`href="${reports[0]}"`);
});
