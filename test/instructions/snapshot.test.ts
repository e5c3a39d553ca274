import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { leafBlocks } from '../../src/instructions/snapshot/blocks.ts';
import { parseFrontMatter } from '../../src/instructions/snapshot/front-matter.ts';
import { readProject, withholdPrivateText } from '../../src/instructions/snapshot/index.ts';
import { MAX_FILE_BYTES } from '../../src/instructions/limits.ts';
import { markdownSpans } from '../../src/instructions/snapshot/spans.ts';
import { InputError } from '../../src/common/error.ts';
import { ROOT } from '../support/files.ts';
import { linkTo, projectWith } from '../support/project.ts';

const snapshotOf = (files, options) => readProject(projectWith(files, options)).snapshot;
const fileIn = (snapshot, path) => snapshot.files.find((file) => file.path === path);

describe('spans', () => {
  // prettier-ignore
  const LINES = ['', '', '', 'Some prose.', '# Title', '- item', '  - inner', '  more', '1. first', '7. seventh', '> quote',
    '```', '  ```', '~~~', '    indented', '    - deep', '<!-- note -->', '**Bold** start', '`code` start', '---', '-',
    '| a |', '_So_ it is', '===', '***'];
  const markdown = fc.array(fc.constantFrom(...LINES), { maxLength: 14 });

  test('name each kind of block', () => {
    const text =
      '---\na: b\n---\n# T\nProse\n| a |\n|---|\n\n- one\n  - two\n\n<!--\n\n- x\n-->\n```\n\n# no\n```\n<br>\n';
    const { spans } = fileIn(snapshotOf({ 'AGENTS.md': text }), 'AGENTS.md');
    expect(spans.map(({ kind, lineStart, lineEnd }) => `${kind} ${lineStart}-${lineEnd}`).join(', ')).toBe(
      'front matter 1-3, heading 4-4, paragraph 5-5, table 6-7, item 9-9, item 10-10, comment 12-15, code 16-19, html 20-20',
    );
  });

  test('cover each line that is not blank, once', () => {
    const covers = (lines) => {
      const spans = markdownSpans(lines, 0);
      const holders = (line) => spans.filter((span) => span.lineStart <= line && line <= span.lineEnd).length;
      return lines.every(
        (text, index) => holders(index + 1) === 1 || (text === '' && holders(index + 1) === 0),
      );
    };
    fc.assert(fc.property(markdown, covers), { seed: 1, numRuns: 500 });
  });

  test('start where they do when remark parses the whole file', () => {
    const starts = (node) =>
      ['heading', 'paragraph', 'code', 'html'].includes(node.type)
        ? [node.position.start.line]
        : (node.children ?? []).flatMap(starts);
    const agrees = (lines) => {
      expect(leafBlocks(lines, 0).map(({ lineStart }) => lineStart)).toEqual(
        starts(fromMarkdown(lines.join('\n'))),
      );
    };
    fc.assert(fc.property(markdown, agrees), { seed: 1, numRuns: 500 });
  });
});

describe('facts', () => {
  test('say what became of each import, per agent', () => {
    const text = '\uFEFFSee @tips.md.\r\n\r\n@gone.md `@tips.md`\r\n';
    const snapshot = snapshotOf({ 'CLAUDE.md': text, 'GEMINI.md': linkTo('CLAUDE.md'), 'tips.md': 'Tip' });
    expect(fileIn(snapshot, 'CLAUDE.md').imports).toMatchObject([
      { agent: 'claude', line: 1, outcome: 'found', target: 'tips.md' },
      { agent: 'claude', line: 3, outcome: 'missing', written: 'gone.md' },
      { agent: 'copilot', line: 1, outcome: 'found', target: 'tips.md' },
      { agent: 'copilot', line: 3, outcome: 'missing' },
      { agent: 'gemini', line: 1, outcome: 'misspelt', written: 'tips.md.', meant: 'tips.md' },
      { agent: 'gemini', line: 3, outcome: 'missing' },
    ]);
  });

  test('resolve references from the folder, then the root', () => {
    const text =
      '[a](near.md#top) [b](mdc:top.md) [c](https://example.com/x.md) `lib/gone.ts`, lib/x.ts and/or `a.b`';
    const snapshot = snapshotOf({ 'api/AGENTS.md': text, 'api/near.md': 'N', 'top.md': 'T', 'lib/x.ts': '' });
    expect(
      fileIn(snapshot, 'api/AGENTS.md').references.map(({ written, target }) => [written, target]),
    ).toEqual([
      ['near.md', 'api/near.md'],
      ['mdc:top.md', 'top.md'],
      ['lib/gone.ts', undefined],
      ['lib/x.ts', 'lib/x.ts'],
    ]);
    expect(snapshot.files.map(({ path }) => path)).toEqual(['api/AGENTS.md', 'api/near.md', 'top.md']);
  });

  test('tell a near miss from a page with a similar name', () => {
    const names = [
      'Claude.md',
      'docs/models/gemini.md',
      '.cursor/rules/style.md',
      '.claude/agents/gemini.md',
    ];
    const { files } = snapshotOf(Object.fromEntries(names.map((name) => [name, 'Text'])));
    expect(files.flatMap(({ nearMiss }) => nearMiss?.spelling ?? [])).toEqual([
      '.cursor/rules/style.mdc',
      'CLAUDE.md',
    ]);
  });

  test('give the line of broken front matter and settings', () => {
    const snapshot = snapshotOf({
      '.claude/rules/a.md': '---\npaths: ["src"\n---\nText',
      '.claude/settings.json': '{\n"a": 1,\n}',
      '.codex/config.toml': '\nbroken',
      '.gemini/settings.json': '{ // a comment is allowed here\n}',
    });
    expect(snapshot.files[0].problems).toEqual([{ line: 2, message: 'The front matter is not valid YAML.' }]);
    expect(snapshot.settings.map(({ problems }) => problems?.[0].line)).toEqual([3, 2, undefined]);
  });

  test('give the line of an exclude however it is escaped', () => {
    const text = '{\n"a": "**/b",\n"claudeMdExcludes": [\n"**\\/b"\n]}';
    expect(snapshotOf({ '.claude/settings.json': text }).settings[0].excludes).toMatchObject([{ line: 4 }]);
  });
});

test.each([
  ['KEY: **/*.go', ['**/*.go'], ['**/*.go']],
  ['KEY:\n  - **/*.go', undefined, ['**/*.go']],
  ['KEY:\n\t- src/a.go', ['src/a.go'], undefined],
  ['description: a --- b\nKEY: src/a.go', undefined, ['src/a.go']],
])('of the front matter %j, Claude reads %j and Cursor %j', (yaml, paths, globs) => {
  const read = (key) =>
    parseFrontMatter(`---\n${yaml.replace('KEY', key)}\n---`.split('\n')).frontMatter[key];
  expect([read('paths'), read('globs')]).toEqual([paths, globs]);
});

describe('privacy', () => {
  const FILES = {
    'CLAUDE.md': '@.env @alias.md @../beside.md',
    '.env': 'HIDDEN=1',
    'alias.md': linkTo('.env'),
    '../beside.md': 'HIDDEN',
    'CLAUDE.local.md':
      '---\nHIDDEN: 1\nname: HIDDEN\ndescription: HIDDEN\n---\n@mine.md @HIDDEN.md [x](HIDDEN.md)',
    'mine.md': 'HIDDEN',
    '~/.claude/CLAUDE.md': 'HIDDEN',
    '~/.claude/settings.json': { env: { A: 'HIDDEN' }, claudeMdExcludes: ['**/HIDDEN/**'] },
  };

  test('withholds every word of a private file', () => {
    const snapshot = withholdPrivateText(snapshotOf(FILES));
    expect(JSON.stringify(snapshot)).not.toContain('HIDDEN');
    expect(Object.fromEntries(snapshot.files.map(({ path, privacy }) => [path, privacy]))).toEqual({
      'CLAUDE.md': undefined,
      '.env': 'not Markdown',
      '../beside.md': 'outside the root',
      'CLAUDE.local.md': 'personal',
      'mine.md': 'personal',
      '~/.claude/CLAUDE.md': 'personal',
    });
  });

  test('reads nothing of the user or above the root without a home', () => {
    const { root } = projectWith({ ...FILES, '../CLAUDE.md': 'Above' });
    const paths = readProject({ root }).snapshot.files.map(({ path }) => path);
    expect(paths.filter((path) => /^(~|\.\.)/.test(path))).toEqual(['../beside.md']);
  });

  test('does not depend on where the project lies', () => {
    expect(snapshotOf(FILES, { at: 'one' })).toEqual(snapshotOf(FILES, { at: 'two' }));
  });

  test('the report schema lists every field', () => {
    const { $defs } = JSON.parse(readFileSync(join(ROOT, 'schemas/report.schema.json'), 'utf8'));
    const validate = new Ajv({ removeAdditional: 'all' }).compile({ $defs, $ref: '#/$defs/snapshot' });
    const snapshot = snapshotOf({ ...FILES, 'AGENTS.md': '# A', 'gemini.md': 'B', '../GEMINI.md': 'C' });
    const copy = structuredClone(snapshot);
    expect(validate(copy)).toBe(true);
    expect(copy).toEqual(snapshot);
  });
});

describe('awkward disks', () => {
  test('a missing root is an input error', () => {
    expect(() => readProject({ root: join(projectWith({}).root, 'gone') })).toThrow(InputError);
  });

  test('pipes, loops and huge files do not hang it', () => {
    const project = projectWith({
      'CLAUDE.md': '@pipe.md',
      'AGENTS.md': 'x'.repeat(MAX_FILE_BYTES + 1),
      'GEMINI.md': linkTo('GEMINI.md'),
      '.claude/rules/again': linkTo('.'),
    });
    execFileSync('mkfifo', [join(project.root, 'pipe.md'), join(project.root, 'CLAUDE.local.md')]);
    const { snapshot } = readProject(project);
    expect(snapshot.files).toMatchObject([
      { unread: 'too large' },
      { imports: [{ outcome: 'not a file' }, { outcome: 'not a file' }] },
    ]);
    expect(snapshot.symlinks).toContainEqual({ path: 'GEMINI.md' });
  });
});
