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
    stderr: expect.stringMatching(/^Warning: \.claude\/settings\.json:\d+: .* The answer ignores it\.\n$/),
  });
});
