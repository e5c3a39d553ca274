import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatBytes } from '../../src/common/units.ts';
import { fixture, folderWith, ROOT } from '../support/files.ts';

const TRACE = fixture('context', 'docs-build-fails', 'events.jsonl');
const SIZE = formatBytes(statSync(TRACE).size);
const CLEAR = '\x1b[1G\x1b[0K';
/** The command's clock starts late or stands still, so that no test depends on the machine's speed. */
const SLOW = 'const now = performance.now.bind(performance); performance.now = () => now() + 600;';
const QUICK = 'performance.now = () => 200;';

function shell(command, { clock = SLOW, isTerminal = true, term = 'xterm' } = {}) {
  const cwd = folderWith({ 'clock.mjs': clock, 'broken.txt': 'no trace' });
  const line = command.replace('report', 'node --import ./clock.mjs "$BIN"');
  const env = { ...process.env, TERM: term, TRACE, BIN: join(ROOT, 'scripts', 'render-trace-report.mjs') };
  const [program, args] = isTerminal ? ['script', ['-qec', line, '/dev/null']] : ['sh', ['-c', line]];
  const { stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  return stdout + stderr;
}

/** What is left on the screen once each cleared line is gone. */
const screenOf = (text) =>
  text
    .split('\r\n')
    .map((line) => line.split(CLEAR).at(-1))
    .join('\n');

// The `script` of other systems takes other options.
describe.runIf(process.platform === 'linux')('progress', () => {
  test('is one line that names the bytes and then each stage', () => {
    expect(shell('report "$TRACE" -o out.json').split(CLEAR)).toEqual([
      `Reading ${SIZE} of ${SIZE}`,
      'Building the runs',
      'Masking secrets',
      'Writing the report',
      expect.stringMatching(/^Wrote out\.json \(.+\)\r\n$/),
    ]);
  });

  test.each([
    'report "$TRACE" -o out.html',
    'report runs "$TRACE"',
    'report diff "$TRACE" "$TRACE" --format markdown',
    'report ci "$TRACE" --out-dir out',
    'report broken.txt',
  ])('leaves the screen as it would be without it: %s', (command) => {
    const shown = shell(`${command} 2>&1`);
    const piped = shell(`${command} 2>&1`, { isTerminal: false });
    expect(shown).toMatch(/^Reading /);
    expect(screenOf(shown)).toBe(piped);
    expect(piped).not.toContain('\x1b');
  });

  test('gives no total for standard input', () => {
    expect(shell('cat "$TRACE" | report - -o out.json')).toMatch(/^Reading [\d.]+ kB\p{Cc}/u);
  });

  test('fits a narrow terminal', () => {
    expect(shell('stty cols 8; report "$TRACE" -o out.json').split(CLEAR)[0]).toBe('Reading');
  });

  test.each([{ clock: QUICK }, { term: 'dumb' }])('is not shown with %j', (options) => {
    expect(shell('report "$TRACE" -o out.json', options)).toMatch(/^Wrote /);
  });
});
