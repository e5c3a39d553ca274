import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { serve } from '../support/server.ts';
import { DEMO } from '../support/traces.ts';

test.each(['SIGINT', 'SIGTERM'])('prints its URL, and exits 0 on %s with streams open', async (signal) => {
  const server = await serve([DEMO, '--instructions', folderWith({ 'CLAUDE.md': 'Be brief.\n' })]);
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  await Promise.all([server.listen('/api/events'), server.listen('/page/stream')]);
  expect(await server.stop(signal)).toEqual({ status: 0, stderr: 'Following; press Ctrl+C to stop.\n' });
});

test.runIf(process.platform === 'linux')('listens on 127.0.0.1 alone', async () => {
  const { port } = await serve([DEMO]);
  const hex = Number(port).toString(16).toUpperCase().padStart(4, '0');
  const listening = new RegExp(`\\w+(?=:${hex} 0+:0000 0A )`, 'g');
  expect(readFileSync('/proc/net/tcp', 'utf8').match(listening)).toEqual(['0100007F']);
});

test('a project folder that does not exist yet is waited for', async () => {
  const { json } = await serve(['--instructions', 'later']);
  expect((await json('/api/instructions/graph')).error).toEqual({
    code: 'unusable_input',
    message: "Cannot read the folder later: no such file or directory. Name the project's root folder.",
  });
});

test.each([
  ['deploy', /^Following/],
  ['depoly', /^Warning: --command depoly loads nothing here/],
])('--command %s is checked at the start', async (name, opening) => {
  const root = folderWith({ 'CLAUDE.md': 'Be brief.\n', '.claude/commands/deploy.md': 'Ship it.\n' });
  const server = await serve(['--instructions', root, '--command', name]);
  expect((await server.stop()).stderr).toMatch(opening);
});

test('a taken port is named, with the way out', async () => {
  const { port } = await serve([DEMO]);
  expect(run(['serve', DEMO, '--port', port])).toEqual({
    status: 2,
    stdout: '',
    stderr: `Cannot listen on port ${port}: address already in use. Choose another with --port; 0 picks a free one.\n`,
  });
});

test.each([
  [[], 'Name a trace file or folder to follow, or use --last or --instructions DIR.'],
  [['-'], 'Standard input cannot be followed'],
  [[DEMO, '--port', '65536'], 'Give a whole number up to 65535'],
  [[DEMO, '--port', '80.5'], 'Give a whole number up to 65535'],
  [[DEMO, '--port', ''], 'Give a whole number up to 65535'],
  [[DEMO, '--editor', 'ed'], 'Allowed choices are vscode'],
  [[DEMO, '--agent', 'codex'], '--agent needs --instructions DIR.'],
  [[DEMO, '--fail-on', 'failed'], "unknown option '--fail-on'"],
  [[DEMO, '--since', 'teatime'], 'teatime'],
])('%j is refused', (args, cause) => {
  const { status, stdout, stderr } = run(['serve', '--port', '0', ...args]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(cause);
});
