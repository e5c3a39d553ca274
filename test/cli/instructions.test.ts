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

const ask = (args, files = PROJECT) =>
  output(['instructions', ...args, '--no-home'], { cwd: repositoryWith(files) });
const json = (args, files?) => JSON.parse(ask([...args, '--format', 'json'], files));

test('trace gives the verdicts, the text and every path', () => {
  expect(ask(['trace', 'docs/backend.md:3'])).toMatchInlineSnapshot(`
    "Claude Code. Sent at start: CLAUDE.md:3 imports it.
    Codex CLI. Never sent: AGENTS.md:1 points to it, but a link or a path in prose loads nothing.
      Fix: If the text must apply, move it into a file that the agent loads.

    docs/backend.md:3-4  Services  (started in the root)
      3 | Use **dependency
      4 | injection**.

    2 paths from 2 roots:
      1. From CLAUDE.md: active for Claude Code
         For Claude Code, the working folder scopes CLAUDE.md (started in or below the project root)  [inferred, C3]
         CLAUDE.md:3 includes docs/backend.md  [observed, C11]
      2. From AGENTS.md: not active, since a reference loads nothing
         Claude Code and Codex CLI discover AGENTS.md  [inferred]
         AGENTS.md:1 references docs/backend.md  [observed]
    "
  `);
});

test('effective gives the stack, and what is left out', () => {
  expect(ask(['effective', '--agent', 'claude', '--target', './api/orders.ts'])).toMatchInlineSnapshot(`
    "Claude Code, started in the root, reading api/orders.ts: 3 files sent, about 27 tokens

      1. CLAUDE.md        7 tokens
         Sent at start: It belongs to the working folder.
         Line 5. Stripped: Claude Code removes the HTML comments of a block that starts with one.
      2. docs/backend.md  11 tokens
         Sent at start: CLAUDE.md:3 imports it.
      3. api/CLAUDE.md    9 tokens
         Sent once a file under api/ is read: api/orders.ts is such a file.
         Line 1, "Services", overrides docs/backend.md:1 [inferred]; both texts still reach the model.

      Not sent, shadowed (1):
        AGENTS.md
          Never sent: CLAUDE.md switches AGENTS.md off.
          Fix: Add \`@AGENTS.md\` to CLAUDE.md.
    "
  `);
});

test('search says once what is the same for all agents', () => {
  expect(ask(['search', 'small', 'COMMITS'], { ...PROJECT, 'notes.md': 'Make small commits.\n' }))
    .toMatchInlineSnapshot(`
    "1 match, 0 sent (started in the root)

    notes.md:1
      Claude Code and Codex CLI. Never sent: No agent looks for the file, and no instruction file imports it or links to it.
        Fix: If the text must apply, move it into a file that the agent loads.
        1 | Make small commits.
      No root: no entry file of any agent leads here.
    "
  `);
});

test('source marks the spans that are not sent', () => {
  expect(ask(['source', 'CLAUDE.md', '--agent', 'claude'])).toMatchInlineSnapshot(`
    "Claude Code. Sent at start: It belongs to the working folder.

    CLAUDE.md: 41 bytes, 3 spans
      + heading 1, span r9dg9diu3y
    1 | # Shop
      + paragraph 3, span 0t8yly23fh
    3 | @docs/backend.md
      + comment 5, span dmkqs898e8, not sent to Claude Code
    5 | <!-- draft -->
    "
  `);
});

test('graph gives each file with its edges', () => {
  expect(ask(['graph'])).toMatchInlineSnapshot(`
    "4 files, 0 dead (started in the root)
      Claude Code: 2 active files, 4 active spans, 1 override
      Codex CLI: 1 active file, 1 active span, 0 overrides

    CLAUDE.md (root): loaded at start for Claude Code
      CLAUDE.md overrides AGENTS.md  [inferred, C5]
      CLAUDE.md:3 includes docs/backend.md  [observed, C11]
    docs/backend.md (referenced): loaded at start for Claude Code
    api/CLAUDE.md (subdirectory): on demand for Claude Code
    AGENTS.md (root): shadowed for Claude Code; loaded at start for Codex CLI
      AGENTS.md:1 references docs/backend.md  [observed]
    "
  `);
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
  expect(edges.filter(({ fromNode, toNode }) => !ids.includes(fromNode) || !ids.includes(toNode))).toEqual(
    [],
  );
  expect(
    edges.filter(({ toNode }) => toNode === 'docs/backend.md').map(({ label, color }) => [label, color]),
  ).toEqual([
    ['includes (observed)', '4'],
    ['references (observed)', undefined],
  ]);
});

test('reads the home folder unless told not to', () => {
  const home = folderWith({ '.claude/CLAUDE.md': 'Mine.\n' });
  const firstText = (...flags) =>
    JSON.parse(
      output(['instructions', 'effective', '--format', 'json', ...flags], {
        cwd: repositoryWith(PROJECT),
        env: { HOME: home },
      }),
    ).spans[0].text;
  expect([firstText(), firstText('--no-home')]).toEqual(['Mine.', '# Shop']);
});

test('masks secrets and --redact texts, and prints no control characters', () => {
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  const files = {
    'CLAUDE.md': `Use ${token} for Bluebird.\n\n\u001b[2JClear\u0007.\n`,
    '.claude/rules/\u001b[31m.md': 'Red.\n',
  };
  const printed = [['source', 'CLAUDE.md'], ['graph'], ['effective', '--format', 'json']]
    .map((query) => ask([...query, '--redact', 'Bluebird'], files))
    .join('');
  expect([token, 'Bluebird', '\u001b', '\u0007'].filter((text) => printed.includes(text))).toEqual([]);
  expect(printed).toContain('Clear');
});

test('no match and no files are answers', () => {
  expect(ask(['search', 'nowhere'])).toBe(
    "No match, in the instruction files or in the project's other Markdown.\n",
  );
  expect(ask(['graph'], {})).toBe('No instruction files here.\n');
});

test.each([
  [
    ['trace', 'none.md:3'],
    'No instruction file, Markdown file or span here is called none.md:3; paths are relative to the root, and "instructions graph" lists the files.',
  ],
  [
    ['effective', '--workdir', '..'],
    'The working folder must be a path inside the project, relative to its root: ..',
  ],
  [['search', ' '], 'Give a phrase to search for.'],
])('%j is one sentence and exit 2', (args, message) => {
  expect(run(['instructions', ...args, '--no-home'], { cwd: repositoryWith(PROJECT) })).toEqual({
    status: 2,
    stdout: '',
    stderr: `${message}\n`,
  });
});
