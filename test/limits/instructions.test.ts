import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnose } from '../../src/instructions/diagnostics/index.ts';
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

const ofClaude = (imports) => imports.filter(({ agent }) => agent === 'claude');

test('blocks past the limit are one span, in which imports are still told from code', () => {
  const text = `${'a\n\n'.repeat(30_000)}~~~\n@code.md\n~~~\n\n@prose.md`;
  const [{ spans, imports }] = snapshotOf({ 'CLAUDE.md': text }).files;
  expect(spans).toHaveLength(20_000);
  expect(spans.at(-1)).toEqual({ kind: 'text', lineStart: 39_999, lineEnd: 60_005 });
  expect(ofClaude(imports).map(({ written }) => written)).toEqual(['prose.md']);
});

const findingsOf = (files) => {
  const { snapshot, paths } = readProject(projectWith(files));
  return diagnose(snapshot, paths).map(
    ({ code, path, line = '', message }) => `${code} ${path}:${line} ${message}`,
  );
};
const LINKS = '[a](b)\n'.repeat(20_001);
const UTF16 = Buffer.from('\uFEFF{}', 'utf16le');

test.each([
  [{ 'CLAUDE.md': LINKS }, /^limit-reached CLAUDE.md:20001 .* 20,000 links/],
  [{ 'CLAUDE.md': '@a.md', 'a.md': LINKS }, /^limit-reached a.md:20001 .* 20,000 links/],
  [{ 'CLAUDE.md': '[a](a.md)', 'a.md': LINKS }, /^limit-reached a.md:20001 .* 20,000 links/],
  [{ 'CLAUDE.md': `---\na: ${many('a')}\n---\nText.` }, /^limit-reached CLAUDE.md:1 .* 50,000 characters/],
  [{ 'GEMINI.md': many('Text.') }, /^limit-reached GEMINI.md: .* 4 MiB a file/],
  [{ '.codex/config.toml': many('     ') }, /^limit-reached .codex.config.toml:1 .* 4 MiB/],
  [{ 'AGENTS.md': UTF16 }, /^unreadable AGENTS.md: .* not UTF-8/],
  [{ '.claude/settings.json': UTF16 }, /^unreadable .claude.settings.json:1 .* not UTF-8/],
])('what was not read is named with its cause, case %#', (files, finding) => {
  expect(findingsOf(files)).toEqual([expect.stringMatching(finding)]);
});

test('a small file past the limit for all is not said to be too large for Claude Code', () => {
  const rules = Array.from({ length: 17 }, (_, index) => [`.claude/rules/${index}.md`, many('    ') + index]);
  expect(findingsOf({ ...Object.fromEntries(rules), '.claude/rules/z.md': 'Text.' })).toEqual([
    expect.stringMatching(/^limit-reached .claude.rules.z.md: .* 64 MiB in all/),
  ]);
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
  expect(ofClaude(files[1].imports).map(({ outcome }) => outcome)).toEqual(['not a file', 'not a file']);
  expect(settings).toEqual([]);
});

test('an import after a million ends of comments and a line separator is read', () => {
  const { files } = snapshotOf({ 'CLAUDE.md': `<!-- a ${many('-->')}\u2028 @a.md\n`, 'a.md': 'A.' });
  expect(ofClaude(files.find(({ path }) => path === 'CLAUDE.md').imports)).toMatchObject([
    { outcome: 'found' },
  ]);
});
