import { join } from 'node:path';
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readProject, withholdPrivateText } from '../../src/instructions/snapshot/index.ts';
import { linkTo, projectWith } from '../support/project.ts';

const shared = (project) => JSON.stringify(withholdPrivateText(readProject(project).snapshot));

describe('a report holds no word of', () => {
  test.each([
    [
      'a linked file that git ignores',
      { 'CLAUDE.md': '[a](notes/a.md)', '.gitignore': 'notes/', 'notes/a.md': 'PRIVATE' },
    ],
    [
      'an import that a nested file ignores',
      { 'CLAUDE.md': '@a/b.md', 'a/.gitignore': '/b.md\r\n', 'a/b.md': 'PRIVATE' },
    ],
    [
      'a file that one clone excludes',
      { 'CLAUDE.md': '@a.md', '.git/info/exclude': 'a.md', 'a.md': 'PRIVATE' },
    ],
    [
      'what an ignored file leads to',
      { 'CLAUDE.md': '@a.md', '.gitignore': 'a.md', 'a.md': '@b.md', 'b.md': 'PRIVATE' },
    ],
    ['a misspelt personal file', { 'claude_local.md': 'PRIVATE', 'a/CLAUDE.local.MD': 'PRIVATE' }],
    ['a personal Cursor rule', { '.cursor/rules/me.local.mdc': 'PRIVATE' }],
    ['the name in a personal rule', { '.claude/rules/me.local.md': '---\nname: PRIVATE\n---\nA' }],
    ['the globs in a personal command', { '~/.claude/commands/a.md': '---\npaths: PRIVATE\n---\nA' }],
    [
      'the name in a rule outside the root',
      { '.claude/rules/a.md': linkTo('../../../a.md'), '../a.md': '---\nname: PRIVATE\n---\nA' },
    ],
  ])('%s', (_, files) => {
    expect(shared(projectWith(files))).not.toContain('PRIVATE');
  });

  test('where the project lies, when a glob spells it out', () => {
    const project = projectWith({ '~/.claude/rules/a.md': '' });
    writeFileSync(
      join(project.home, '.claude/rules/a.md'),
      `---\npaths: ${project.root}/src/**, ${project.home}/x\n---\nA`,
    );
    expect(shared(project)).toContain('"paths":["/<root>/src/**","/<home>/x"]');
  });
});

test.each([
  ['an ignored file that an agent finds by name', { 'CLAUDE.md': 'TEAM', '.gitignore': 'CLAUDE.md' }],
  [
    'a file that a nearer pattern takes back',
    { 'CLAUDE.md': '@a/b.md', '.gitignore': 'b.md', 'a/.gitignore': '!b.md', 'a/b.md': 'TEAM' },
  ],
])('a report embeds %s', (_, files) => {
  expect(shared(projectWith(files))).toContain('TEAM');
});
