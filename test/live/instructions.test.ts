import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, folderWith } from '../support/files.ts';
import { following, soon } from '../support/live.ts';
import { linkTo, projectWith } from '../support/project.ts';

const FILES = {
  'CLAUDE.md': 'Be brief.\n\n@docs/style.md\n\n@docs/later.md\n\n@~/notes/later.md\n',
  'docs/style.md': 'Use tabs.\n',
  'src/main.ts': '',
  '.claude/skills': linkTo('../../shared'),
  '../shared/one/SKILL.md': 'One.\n',
  '~/.claude/CLAUDE.md': 'Call me captain.\n',
};

async function followed(files = FILES) {
  const { root, home } = projectWith(files);
  const at = (path) => (path.startsWith('~/') ? join(home, path.slice(2)) : join(root, path));
  const write = (path, text) => {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text);
  };
  return { at, write, ...(await following([root], { instructions: root }, { localHome: home })) };
}

const snapshotText = (live) => JSON.stringify(live.report.instructions?.snapshot ?? '');

test.each([
  'CLAUDE.md',
  'docs/style.md',
  'docs/later.md',
  'src/deep/AGENTS.md',
  '.claude/rules/new.md',
  '../shared/two/SKILL.md',
  '../CLAUDE.md',
  '~/.claude/CLAUDE.md',
  '~/.claude/rules/a/b.md',
  '~/.codex/AGENTS.md',
  '~/notes/later.md',
])('writing, editing and deleting %s each mark the view stale, then update it', async (path) => {
  const { live, at, write, statuses, changes } = await followed();
  for (const text of ['First words.', 'Other words here.', undefined]) {
    statuses.length = changes.length = 0;
    if (text) write(path, text);
    else rmSync(at(path));
    await soon(() => /First words\.|Other words here\./.exec(snapshotText(live))?.[0]).toBe(text);
    await soon(() => live.status.isStale).toBe(false);
    expect(statuses[0].isStale).toBe(true);
    expect(changes[0].instructionsChanged).toBe(true);
  }
});

test('a new settings file is read', async () => {
  const { live, write } = await followed();
  write('~/.gemini/settings.json', '{"context":{"fileName":"RULES.md"}}');
  await soon(() => snapshotText(live)).toContain('RULES.md');
});

test('other files and traces in the project leave the snapshot alone, and runs are joined to it', async () => {
  const { live, at, write, statuses, changes } = await followed();
  write('src/main.ts', 'export {};');
  write('docs/unrelated.md', 'Hello.');
  write('~/.claude/history.jsonl', '{}');
  appendFileSync(at('session.jsonl'), readFileSync(fixture('claude-code/api-overloaded/session.jsonl')));
  await soon(() => live.report.runs[0]?.session?.agent).toBe('claude');
  expect(statuses.filter(({ isStale }) => isStale)).toEqual([]);
  expect(changes.map((change) => change.instructionsChanged)).not.toContain(true);
});

test('personal text is served, with its secrets masked', async () => {
  const token = `ghp_${'aB3dE6gH9'.repeat(4)}`;
  const { live } = await followed({ '~/.claude/CLAUDE.md': `Call me captain. Use ${token}.` });
  expect(snapshotText(live)).toContain('Call me captain.');
  expect(snapshotText(live)).not.toContain(token);
});

test('a project may be missing, then empty', async () => {
  const root = join(folderWith(), 'a/project');
  const { live } = await following([], { instructions: root });
  expect(live.status.notes).toEqual(['Waiting for project, which does not exist yet.']);
  mkdirSync(root, { recursive: true });
  await soon(() => live.status.notes).toEqual([expect.stringContaining('Waiting for an instruction file')]);
  cpSync(folderWith({ 'AGENTS.md': 'Be brief.' }), root, { recursive: true });
  await soon(() => snapshotText(live)).toContain('Be brief.');
  await live.refresh();
  await soon(() => live.status).toEqual({ isStale: false, notes: [] });
  rmSync(root, { recursive: true });
  await soon(() => live.report.instructions).toBeUndefined();
});
