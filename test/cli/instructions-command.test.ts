import { expect, test } from 'vitest';
import { run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';

const PROJECT = {
  '.claude/commands/review.md': 'Read the diff.',
  '.agents/skills/release/SKILL.md': '---\nname: release\ndescription: Ships it\n---\nTag first.',
  '.gemini/commands/plan.toml': 'prompt = "Plan it."',
  '.cursor/rules/style.mdc': 'Tabs.',
};

const ask = (...args) => run(['instructions', ...args, '--no-home'], { cwd: folderWith(PROJECT) });

test.each(['/review', '$release', 'plan', 'style'])('--command %s is known to one of the agents', (name) => {
  expect(ask('effective', '--command', name)).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['revew', ['effective']],
  ['revew', ['search', 'diff']],
  ['revew', ['check']],
  ['review', ['effective', '--agent', 'codex']],
])('--command %s gets a warning from %j', (name, args) => {
  expect(ask(...args, '--command', name)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`Warning: --command ${name} loads nothing here.`),
  });
});

test('a settings file that cannot be parsed gets a warning with its line', () => {
  const cwd = folderWith({ ...PROJECT, '.claude/settings.json': '{\n  "claudeMdExcludes": [,\n}' });
  expect(run(['instructions', 'effective', '--no-home'], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(
      /^Warning: \.claude\/settings\.json:\d+: .* The answer ignores what it says\. Correct .*\n$/,
    ),
  });
});

test('a report warns of a command that loads nothing, and of no other', () => {
  const stderrFor = (name) =>
    run(['--instructions', '.', '--format', 'markdown', '--command', name], { cwd: folderWith(PROJECT) })
      .stderr;
  expect(stderrFor('revew')).toContain('Warning: --command revew loads nothing here.');
  expect(stderrFor('plan')).toBe('');
});

test('a search that could not read a file says so', () => {
  const cwd = folderWith({ 'CLAUDE.md': Buffer.from('\uFEFFUse tabs.', 'utf16le') });
  expect(run(['instructions', 'search', 'tabs', '--no-home'], { cwd }).stderr).toBe(
    'Warning: CLAUDE.md: The file is not UTF-8 text. The answer ignores what it says. Save it as UTF-8.\n',
  );
});

test('a report does not replace a settings file that it read', () => {
  const cwd = folderWith({ ...PROJECT, '.claude/settings.json': '{}' });
  expect(run(['--instructions', '.', '-o', '.claude/settings.json'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('it is one of the inputs'),
  });
});

test.each([
  ['--target', '.claude', 'is a folder'],
  ['--workdir', '.cursor/rules/style.mdc', 'does not exist below the root'],
])('%s %s is of the wrong kind, and gets a warning', (flag, path, words) => {
  expect(ask('effective', flag, path)).toMatchObject({ status: 0, stderr: expect.stringContaining(words) });
});
