import { hash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run } from '../support/command.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { zstdOf } from '../support/packing.ts';

const LONG = 'long'.repeat(55);
const timestamp = '2026-03-14T09:00:00.000Z';

/** Each session is told by its version, which the report shows. */
function machine() {
  const home = folderWith({
    'shop/.git/HEAD': '',
    'shop/api/keep': '',
    'shop-old/keep': '',
    'idle/keep': '',
  });
  const save = (path, day, records, pack = (text) => text) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), pack(jsonLines(records)));
    utimesSync(join(home, path), new Date(Date.UTC(2026, 2, day)), new Date(Date.UTC(2026, 2, day)));
  };
  const claude = (folder, version, day) => {
    const cwd = join(home, folder);
    const sessionId = `claude-session-${day}`;
    const message = { role: 'user', content: 'Hello' };
    const name = cwd.replace(/[^A-Za-z0-9]/g, '-').replace(/(?<=^.{200}).+/, `-hash${day}`);
    save(`.claude/projects/${name}/${sessionId}.jsonl`, day, [
      { type: 'user', uuid: 'u1', parentUuid: null, sessionId, cwd, version, timestamp, message },
    ]);
  };
  const codex = (id, folder, cli_version, day, parent_thread_id?) =>
    save(`.codex/sessions/2026/03/${day}/rollout-${id}.jsonl`, day, [
      {
        timestamp,
        type: 'session_meta',
        payload: { id, cwd: join(home, folder), cli_version, parent_thread_id },
      },
      { timestamp, type: 'event_msg', payload: { type: 'task_started', turn_id: 't1' } },
    ]);
  claude('shop', '2.0.1', 1);
  claude('shop/api', '2.0.2', 2);
  claude('shop-old', '2.0.9', 9);
  codex('codex-older', 'shop', '0.1.3', 3);
  codex('codex-root', 'shop', '0.1.4', 4);
  codex('codex-child', 'shop', '0.1.5', 5, 'codex-root');
  codex('codex-elsewhere', 'shop-old', '0.1.8', 8);
  const at = (folder) => join(home, folder);
  for (const folder of [LONG, `${LONG}-old`, 'packed', 'oldest', 'gem', 'hashed']) mkdirSync(at(folder));
  claude(LONG, '2.0.6', 6);
  claude(`${LONG}-old`, '2.0.7', 7);
  const meta = {
    timestamp,
    type: 'session_meta',
    payload: { id: 'p', cwd: at('packed'), cli_version: '0.2.0' },
  };
  save('.codex/archived_sessions/rollout-packed.jsonl.zst', 1, [meta], zstdOf);
  const text = `<environment_context>\n  <cwd>${at('oldest')}</cwd>\n</environment_context>`;
  save('.codex/sessions/rollout-oldest.jsonl', 1, [
    { id: 'o', timestamp, instructions: null },
    { record_type: 'state' },
    { type: 'message', role: 'user', content: [{ type: 'input_text', text }] },
  ]);
  const chat = [
    { sessionId: 'g', projectHash: '' },
    { id: '1', type: 'user', content: 'Hello' },
  ];
  save('.gemini/tmp/gem/chats/session-2026-03-01-abcd1234.jsonl', 1, chat);
  writeFileSync(at('.gemini/tmp/gem/.project_root'), at('gem'));
  save(`.gemini/tmp/${hash('sha256', at('hashed'))}/chats/session-2026-03-02-abcd1234.json`, 2, chat);
  const env = { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', GEMINI_CLI_HOME: '' };
  return (folder, ...args) => run([...args, '--format', 'json'], { cwd: join(home, folder), env });
}

test.each([
  ['shop', ['--last'], '0.1.4', 2, 'Codex session of this project, last changed 2026-03-04'],
  ['shop/api', ['--last', 'codex'], '0.1.4', 2, 'Codex'],
  ['shop', ['--last', 'claude'], '2.0.2', 1, 'Claude Code session of this project, last changed 2026-03-02'],
  [LONG, ['--last'], '2.0.6', 1, 'Claude Code'],
  ['packed', ['--last'], '0.2.0', 1, 'Codex'],
  ['gem', ['--last', 'gemini'], undefined, 1, 'Gemini CLI session of this project, last changed 2026-03-01'],
  ['hashed', ['--last'], undefined, 1, 'Gemini CLI session of this project, last changed 2026-03-02'],
  ['oldest', ['--last'], undefined, 1, 'Codex'],
])('in %s, %j reads the session of version %s and says so', (folder, args, version, files, said) => {
  const { stdout, stderr } = machine()(folder, ...args);
  const report = JSON.parse(stdout);
  expect(report.runs.map(({ producer }) => producer.version)).toEqual([version]);
  expect(report.sources).toHaveLength(files);
  expect(stderr).toContain(said);
  expect(stdout + stderr).not.toMatch(/claude-session|codex-root|codex-child/);
});

test('a project with no session gets one sentence', () => {
  expect(machine()('idle', 'runs', '--last')).toMatchObject({
    status: 2,
    stderr:
      'Found no Claude Code, Codex or Gemini CLI session for this project; run this in its folder, or name the log.\n',
  });
});
