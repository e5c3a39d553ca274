import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readProject } from '../../src/instructions/snapshot/index.ts';
import { linkTo, projectWith } from '../support/project.ts';

const many = (text) => text.repeat(1e6);
const snapshotOf = (files) => readProject(projectWith(files)).snapshot;
const ruleWith = (yaml) => snapshotOf({ '.claude/rules/a.md': `---\n${yaml}\n---\nText.\n` }).files[0];
const aliases = Array.from(
  { length: 30 },
  (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`,
);

test.each([
  ['nested brackets', `paths: ${many('[')}${many(']')}`, 'limit of 50,000 characters'],
  ['nested items', `paths:\n${many('- ')}x`, 'limit of 50,000 characters'],
  ['nested brackets within that limit', `paths:\n  ${'['.repeat(20_000)}`, 'limit of 100 levels'],
  ['nested items within that limit', `paths:\n${'- '.repeat(20_000)}x`, 'limit of 100 levels'],
  ['faults alone', `paths:\n  ${']'.repeat(20_000)}`, 'not valid YAML'],
])('front matter of %s is a problem, and the text is still read', (_, yaml, message) => {
  const { problems, spans } = ruleWith(yaml);
  expect(problems).toMatchObject([{ message: expect.stringContaining(message) }]);
  expect(spans.at(-1).kind).toBe('paragraph');
});

test('aliases that multiply are not expanded', () => {
  expect(ruleWith(`a0: &a0 x\n${aliases.join('\n')}\nname: kept`).frontMatter.name).toBe('kept');
});

test('a description may be of any type', () => {
  expect(ruleWith('description: { toString: 1 }').frontMatter.hasDescription).toBe(true);
});

test.each([
  ['.codex/config.toml', `a = ${many('[')}${many(']')}`, 'not valid TOML'],
  ['.claude/settings.json', many('['), 'not valid JSON'],
  ['.gemini/settings.json', `{${many('/* ')}`, 'not valid JSON'],
  ['.gemini/settings.json', `"${many('\\"')}`, 'not valid JSON'],
  ['.claude/settings.json', `${many('     ')}{}`, 'limit of 4 MiB'],
])('a hostile %s is a problem, case %#', (path, text, message) => {
  expect(snapshotOf({ [path]: text }).settings).toMatchObject([
    { problems: [{ message: expect.stringContaining(message) }] },
  ]);
});

test.each([
  ['quotes', many('> '), 1],
  ['lists', many('- '), 1],
  ['both, on many lines', `${'> - '.repeat(24)}x\n`.repeat(9000), 9001],
])('nested %s make one span', (_, text, lineEnd) => {
  expect(snapshotOf({ 'CLAUDE.md': `${text}x` }).files[0].spans).toMatchObject([{ lineStart: 1, lineEnd }]);
});

test.each(['CLAUDE.md', 'GEMINI.md', '.claude/commands/a.md'])(
  'endless imports in %s are refused',
  (path) => {
    expect(() => snapshotOf({ [path]: '@a '.repeat(20_001) })).toThrow(
      `${path}: it has more than the limit of 20,000 imports`,
    );
  },
);

test('blocks past the limit are one span, in which imports are still told from code', () => {
  const text = `${'a\n\n'.repeat(30_000)}~~~\n@code.md\n~~~\n\n@prose.md`;
  const [{ spans, imports }] = snapshotOf({ 'CLAUDE.md': text }).files;
  expect(spans).toHaveLength(20_000);
  expect(spans.at(-1)).toEqual({ kind: 'text', lineStart: 39_999, lineEnd: 60_005 });
  expect(imports.map(({ written }) => written)).toEqual(['prose.md']);
});

test('links past the limit are a problem', () => {
  const [{ references, problems }] = snapshotOf({ 'CLAUDE.md': '[a](b)\n'.repeat(20_001) }).files;
  expect(references).toHaveLength(20_000);
  expect(problems).toEqual([{ line: 20_001, message: expect.stringContaining('limit of 20,000 links') }]);
});

test('a pipe or a device is no instruction file, import or settings file', () => {
  const project = projectWith({
    'AGENTS.md': 'Text.',
    'a/CLAUDE.md': '@pipe.md @zero.md',
    'a/zero.md': linkTo('/dev/zero'),
    'GEMINI.md': linkTo('/dev/zero'),
    '.claude/settings.local.json': linkTo('/dev/zero'),
  });
  const pipes = ['CLAUDE.md', 'a/pipe.md', '.claude/settings.json', '.gitignore'];
  execFileSync(
    'mkfifo',
    pipes.map((path) => join(project.root, path)),
  );
  const { files, settings } = readProject(project).snapshot;
  expect(files.map(({ path }) => path)).toEqual(['AGENTS.md', 'a/CLAUDE.md']);
  expect(files[1].imports.map(({ outcome }) => outcome)).toEqual(['not a file', 'not a file']);
  expect(settings).toEqual([]);
});
