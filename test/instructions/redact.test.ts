import { expect, test } from 'vitest';
import { openDebugger } from '../../src/instructions/debugger.ts';
import { resolve } from '../../src/instructions/resolve.ts';
import { readProject } from '../../src/instructions/snapshot/index.ts';
import { redactSnapshot } from '../../src/redact/instructions.ts';
import { projectWith } from '../support/project.ts';

const FILES = {
  'CLAUDE.md': '@acme/notes.md',
  'AGENTS.md': 'Text',
  'acme/notes.md': 'Text',
  'acme/CLAUDE.md': 'Text',
  '.claude/rules/a.md': '---\npaths: acme/**/*.md\n---\nText',
  '.claude/commands/acme-ship.md': 'Text',
};
const CONTEXT = { agent: 'claude', workdir: '.', target: 'acme/kit/x.md', command: 'acme-ship' };
const fates = ({ documents }) => documents.map(({ state, active }) => `${state} ${active}`);

test.each(['acme', 'CLAUDE', 'claude', 'rules', 'md', 'me/k', 'acme/'])(
  'masking %s changes no answer',
  (word) => {
    const project = projectWith(FILES);
    const answer = openDebugger({ ...project, redact: [word] }).effective(CONTEXT);
    expect(fates(answer)).toEqual(fates(openDebugger(project).effective(CONTEXT)));
    expect(answer.documents.filter(({ active }) => active)).toHaveLength(5);
    expect(JSON.stringify(answer).replaceAll('"claude"', '')).not.toContain(word);
  },
);

test.each(['acme', 'CLAUDE', 'claude', 'rules', 'md'])('a page with %s masked resolves alike', (word) => {
  const { snapshot } = readProject(projectWith(FILES));
  const { whole, maskPath } = redactSnapshot(snapshot, { redact: [word] });
  const context = { ...CONTEXT, target: maskPath(CONTEXT.target), command: maskPath(CONTEXT.command) };
  expect(fates(resolve(whole, context))).toEqual(fates(resolve(snapshot, CONTEXT)));
});

test('a text that reaches into a name that agents look for is masked whole', () => {
  const { snapshot } = readProject(projectWith(FILES));
  expect(JSON.stringify(redactSnapshot(snapshot, { redact: ['notes.md'] }).whole)).not.toContain('notes');
});
