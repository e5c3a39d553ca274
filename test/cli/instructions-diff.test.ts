import { expect, test } from 'vitest';
import { output, run } from '../support/command.ts';
import { git, repositoryWith } from '../support/repository.ts';

test('prints each format, exits 0 on a change, and 2 on an unknown ref', () => {
  const cwd = repositoryWith({ 'AGENTS.md': 'Tabs.\n' }, { 'CLAUDE.md': '::error::Spaces. ##[error]x\n' });
  const diff = (...args) => output(['instructions', 'diff', 'HEAD', ...args], { cwd });

  expect(diff()).toContain('Stops loading: AGENTS.md');
  expect(diff()).not.toContain('##[error]');
  expect(diff('--format', 'markdown')).toMatch(/^## Agent instructions: 1 file stops loading/);
  const head = { ref: 'HEAD', commit: git(cwd, 'rev-parse', 'HEAD') };
  expect(JSON.parse(diff('HEAD', '--format', 'json'))).toMatchObject({
    before: head,
    after: head,
    files: [],
  });
  expect(run(['instructions', 'diff', 'nowhere'], { cwd })).toMatchObject({ status: 2, stdout: '' });
});
