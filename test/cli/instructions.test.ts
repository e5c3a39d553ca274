import { expect, test } from 'vitest';
import { output, run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { repositoryWith } from '../support/queries.ts';

const PROJECT = {
  'CLAUDE.md': '# Shop\n\n@docs/backend.md\n\n<!-- draft -->\n',
  'AGENTS.md': 'Read [the backend notes](docs/backend.md).\n',
  'docs/backend.md': '## Services\n\nUse **dependency\ninjection**.\n',
  'api/CLAUDE.md': '## Services\n\nUse plain functions.\n',
};

const ask = (args, files = PROJECT) => output(['instructions', ...args, '--no-home'], { cwd: repositoryWith(files) });
const json = (args, files?) => JSON.parse(ask([...args, '--format', 'json'], files));

test('trace gives the verdicts, the text and every path', () => {
  expect(ask(['trace', 'docs/backend.md:3'])).toMatchInlineSnapshot();
});

test('effective gives the stack, and what is left out', () => {
  expect(ask(['effective', '--agent', 'claude', '--target', './api/orders.ts'])).toMatchInlineSnapshot();
});

test('search says once what is the same for all agents', () => {
  expect(ask(['search', 'small', 'COMMITS'], { ...PROJECT, 'notes.md': 'Make small commits.\n' })).toMatchInlineSnapshot();
});

test('source marks the spans that are not sent', () => {
  expect(ask(['source', 'CLAUDE.md', '--agent', 'claude'])).toMatchInlineSnapshot();
});

test('graph gives each file with its edges', () => {
  expect(ask(['graph'])).toMatchInlineSnapshot();
});

test('JSON holds an answer for each agent in use, unless one is named', () => {
  const { agents, ...first } = json(['effective']);
  expect(agents.map(({ context }) => context.agent)).toEqual(['claude', 'codex']);
  expect(first).toEqual(agents[0]);
  expect(json(['effective', '--agent', 'codex'])).toEqual(agents[1]);
});

test('--paths narrows the paths', () => {
  const { paths } = json(['search', 'dependency injection', '--paths', 'active']);
  expect(paths.map(({ structuralRoot }) => structuralRoot)).toEqual(['CLAUDE.md']);
});

test('a canvas has a place of its own for each card, and edges between cards', () => {
  const { nodes, edges } = JSON.parse(ask(['graph', '--format', 'canvas']));
  const ids = nodes.map(({ id }) => id);
  expect(new Set(nodes.map(({ x, y }) => `${x},${y}`)).size).toBe(nodes.length);
  expect(edges.filter(({ fromNode, toNode }) => !ids.includes(fromNode) || !ids.includes(toNode))).toEqual([]);
  expect(edges.filter(({ toNode }) => toNode === 'docs/backend.md').map(({ label, color }) => [label, color])).toEqual([
    ['includes (observed)', '4'],
    ['references (observed)', undefined],
  ]);
});

test('reads the home folder unless told not to', () => {
  const home = folderWith({ '.claude/CLAUDE.md': 'Mine.\n' });
  const firstText = (...flags) =>
    JSON.parse(output(['instructions', 'effective', '--format', 'json', ...flags], { cwd: repositoryWith(PROJECT), env: { HOME: home } })).spans[0].text;
  expect([firstText(), firstText('--no-home')]).toEqual(['Mine.', '# Shop']);
});

test('masks secrets and --redact texts, and prints no control characters', () => {
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  const files = { 'CLAUDE.md': `Use ${token} for Bluebird.\n\n\u001b[2JClear\u0007.\n`, '.claude/rules/\u001b[31m.md': 'Red.\n' };
  const printed = [['source', 'CLAUDE.md'], ['graph'], ['effective', '--format', 'json']].map((query) => ask([...query, '--redact', 'Bluebird'], files)).join('');
  expect([token, 'Bluebird', '\u001b', '\u0007'].filter((text) => printed.includes(text))).toEqual([]);
  expect(printed).toContain('Clear');
});

test('no match and no files are answers', () => {
  expect(ask(['search', 'nowhere'])).toBe("No match, in the instruction files or in the project's other Markdown.\n");
  expect(ask(['graph'], {})).toBe('No instruction files here.\n');
});

test.each([
  [['trace', 'none.md:3'], 'No instruction file, Markdown file or span here is called none.md:3; paths are relative to the root.'],
  [['effective', '--workdir', '..'], 'The working folder must be a path inside the project, relative to its root: ..'],
  [['search', ' '], 'Give a phrase to search for.'],
])('%j is one sentence and exit 2', (args, message) => {
  expect(run(['instructions', ...args, '--no-home'], { cwd: repositoryWith(PROJECT) })).toEqual({ status: 2, stdout: '', stderr: `${message}\n` });
});
