import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnose } from '../../src/instructions/diagnostics/index.ts';
import { readProject, withholdPrivateText } from '../../src/instructions/snapshot/index.ts';
import { linkTo, projectWith } from '../support/project.ts';

function check(files) {
  const { snapshot, paths } = readProject({ root: projectWith(files, { git: false }).root });
  return diagnose(snapshot, paths);
}

const brief = ({ code, path, line, fix }) => `${code} ${path}${line ? `:${line}` : ''} ${fix}`;
const rule = (frontMatter) => `---\n${frontMatter}\n---\nKeep it short.\n`;
const each = (names, entry) => Object.fromEntries(names.map(entry));

describe('finds', () => {
  test.each([
    [
      'an import from the wrong folder',
      { 'web/CLAUDE.md': '@docs/style.md', 'docs/style.md': 'Tabs.' },
      'missing-import web/CLAUDE.md:1 Write @../docs/style.md.',
    ],
    [
      'an import without its extension',
      { 'CLAUDE.md': '@docs/style', 'docs/style.md': 'Tabs.' },
      'missing-import CLAUDE.md:1 Write @docs/style.md.',
    ],
    [
      'an import broken by a full stop',
      { 'GEMINI.md': 'Read @style.md.', 'style.md': 'Tabs.' },
      'broken-import GEMINI.md:1 Write @style.md with white space on both sides.',
    ],
    [
      "a GEMINI.md in the project's .gemini folder",
      { '.gemini/GEMINI.md': 'Tabs.' },
      'never-active .gemini/GEMINI.md Move it up one folder.',
    ],
    [
      "an AGENTS.md in the project's .codex folder",
      { '.codex/AGENTS.md': 'Tabs.' },
      'never-active .codex/AGENTS.md Move it up one folder.',
    ],
    [
      'a full stop after an import that is not Markdown',
      { 'CLAUDE.md': 'Scripts are in @package.json.', 'package.json': '{}' },
      'broken-import CLAUDE.md:1 Write @package.json with white space on both sides.',
    ],
    [
      'a fifth hop',
      { 'CLAUDE.md': '@h1.md', ...each([1, 2, 3, 4], (n) => [`h${n}.md`, `@h${n + 1}.md`]), 'h5.md': 'End.' },
      'import-too-deep h4.md:1 Import it from CLAUDE.md.',
    ],
    [
      'an import right below an HTML tag',
      { 'CLAUDE.md': '<rules>\n@style.md\n</rules>\n', 'style.md': 'Be brief.\n' },
      'broken-import CLAUDE.md:2 Write @style.md on a line of its own, with a blank line between it and the HTML tag above.',
    ],
    [
      'a bare glob in a list, which leaves a Claude rule unscoped',
      { '.claude/rules/go.md': '---\npaths:\n  - **/*.go\n---\nBe brief.\n' },
      'broken-syntax .claude/rules/go.md:3 Correct the syntax; until then its keys may have no effect.',
    ],
    [
      'an import of a picture',
      { 'CLAUDE.md': '@logo.png', 'logo.png': 'x' },
      'refused-import CLAUDE.md:1 Remove the import, or put its text in a .md file.',
    ],
    [
      'an import cycle',
      { 'CLAUDE.md': '@a.md', 'a.md': '@b.md', 'b.md': 'B.\n\n@a.md' },
      'import-cycle b.md:3 Remove the import of a.md.',
    ],
    [
      'files that only point to each other',
      { 'CLAUDE.md': 'See [it](a.md).', 'a.md': 'See [it](CLAUDE.md).' },
      'reference-cycle a.md:1 Put the instructions in one of them.',
    ],
    [
      'a personal file that switches AGENTS.md off',
      { 'AGENTS.md': 'Team.', 'CLAUDE.local.md': 'Mine.' },
      'switched-off CLAUDE.local.md Add CLAUDE.md, holding `@AGENTS.md`.',
    ],
    [
      'an empty override',
      { 'AGENTS.md': 'Team.', 'AGENTS.override.md': '' },
      'switched-off AGENTS.override.md Remove AGENTS.override.md.',
    ],
    [
      'a command behind a skill',
      { '.claude/commands/go.md': 'A.', '.claude/skills/go/SKILL.md': 'B.' },
      'shadowed .claude/commands/go.md Rename one of them.',
    ],
    ['a name in the wrong case', { 'Claude.md': 'Tabs.' }, 'near-miss Claude.md Rename it to CLAUDE.md.'],
    [
      "another agent's key",
      { '.claude/rules/a.md': rule('globs: "*.ts"') },
      'ignored-key .claude/rules/a.md:2 Rename the key to `paths`.',
    ],
    [
      'a glob that stays in one folder',
      { '.cursor/rules/a.mdc': rule('globs: *.ts'), 'src/a.ts': '' },
      'unmatched-glob .cursor/rules/a.mdc:2 Write **/*.ts.',
    ],
    [
      'a reviewer that nothing leads to',
      { '.claude/reviewers/sql.md': 'Check joins.' },
      'never-active .claude/reviewers/sql.md Attach it with an @path in the command that reviews.',
    ],
    [
      'broken settings',
      { 'CLAUDE.md': 'Tabs.', '.claude/settings.json': '{' },
      'broken-syntax .claude/settings.json:1 Correct the syntax; until then its keys may have no effect.',
    ],
    [
      'an AGENTS.md that Claude misses',
      { 'CLAUDE.md': 'One.', 'AGENTS.md': 'Two.' },
      'agent-gap AGENTS.md Add `@AGENTS.md` to CLAUDE.md.',
    ],
    [
      'a folder that Codex misses',
      { 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': 'One.', 'db/CLAUDE.md': 'Two.' },
      'one-agent-only db/CLAUDE.md To share a file, add a symlink to it named AGENTS.md.',
    ],
    [
      'a link to a file that moved',
      { 'AGENTS.md': '[Pool](src/pool.ts)', 'src/db/pool.ts': '' },
      'broken-link AGENTS.md:1 Write src/db/pool.ts.',
    ],
    [
      'a path that moved',
      { 'api/AGENTS.md': 'Locks are in `src/lock.ts`.', 'api/src/core/lock.ts': '' },
      'moved-path api/AGENTS.md:1 Write src/core/lock.ts.',
    ],
    [
      'a path that is gone',
      { 'AGENTS.md': 'Locks are in `src/lock.ts`.', 'src/a.ts': '' },
      'missing-path AGENTS.md:1 Correct the path, or remove it.',
    ],
    [
      'a folder named from the root',
      { 'AGENTS.md': '- <root>/labs/\\* are workspaces' },
      'missing-path AGENTS.md:1 Correct the path, or remove it.',
    ],
    [
      'a folder that is gone from a list',
      { 'AGENTS.md': '- `a/`\n- `b/`\n- `c/`\n- `d/`', 'a/x': '', 'b/x': '', 'd/x': '' },
      'missing-path AGENTS.md:3 Correct the path, or remove it.',
    ],
    [
      'a copy at one scope',
      { 'CLAUDE.md': 'Tabs.', '.claude/CLAUDE.md': 'Tabs.' },
      'duplicate-file CLAUDE.md Keep one of them.',
    ],
    [
      'one heading with two texts',
      { '.claude/rules/a.md': '## Indent\nTabs.', '.claude/rules/b.md': '## Indent\nSpaces.' },
      'same-heading .claude/rules/a.md:1 Merge the sections, or give them different headings.',
    ],
    [
      'a list that leaves a file out',
      {
        'AGENTS.md': [...'abcd'].map((name) => `- [${name}](${name}/AGENTS.md)`).join('\n'),
        ...each([...'abcde'], (name) => [`${name}/AGENTS.md`, name]),
      },
      'incomplete-list AGENTS.md:1 Add e/AGENTS.md.',
    ],
    [
      'an id used twice',
      { 'AGENTS.md': [...'01234567893'].map((id) => `<!-- tip:${id} -->\nText.\n`).join('\n') },
      'duplicate-id AGENTS.md:10 Keep one copy, or give each its own id.',
    ],
  ])('%s', (_, files, expected) => {
    expect(check(files).map(brief)).toEqual([expected]);
  });

  test("the line where Codex's budget ends, once for all folders below", () => {
    const line = `${'x'.repeat(999)}\n`;
    expect(
      check({
        '.git/HEAD': '',
        'AGENTS.md': line.repeat(30),
        'a/AGENTS.md': line.repeat(5),
        'a/b/AGENTS.md': line,
      }),
    ).toEqual([
      {
        code: 'over-budget',
        severity: 'error',
        path: 'a/AGENTS.md',
        line: 3,
        message:
          "Started in a/, Codex's budget of 32,768 bytes runs out at line 3; the last 2,232 bytes of this file are not sent. Nothing is left for a/b/AGENTS.md.",
        fix: 'Shorten it or the files above it, or raise project_doc_max_bytes in ~/.codex/config.toml.',
        agents: ['codex'],
      },
    ]);
  });

  test('a dangling symlink, and a skill that was not linked like the others', () => {
    const skills = each(['a', 'b'], (name) => [
      `.agents/skills/${name}/SKILL.md`,
      `---\ndescription: ${name}\n---\n`,
    ]);
    const symlinks = { '.claude/skills/a': linkTo('../../.agents/skills/a'), 'CLAUDE.md': linkTo('gone.md') };
    expect(check({ ...skills, ...symlinks }).map(brief)).toEqual([
      'agent-gap .agents/skills/b/SKILL.md Link it from .claude/skills/ like the others.',
      'broken-symlink CLAUDE.md Point it at a file that exists, or remove it.',
    ]);
  });

  test('one defect once for all the agents that meet it', () => {
    const found = check({ 'CLAUDE.md': '@gone.md', 'GEMINI.md': linkTo('CLAUDE.md') });
    expect(found.map(({ code, agents }) => [code, agents])).toEqual([
      ['missing-import', ['claude', 'gemini']],
    ]);
  });

  test('the same when personal text is withheld', () => {
    const { snapshot, paths } = readProject(
      projectWith({ 'AGENTS.md': 'Team.', 'CLAUDE.local.md': 'Mine.' }),
    );
    expect(diagnose(withholdPrivateText(snapshot), paths)).toEqual(diagnose(snapshot, paths));
  });
});

describe('passes over', () => {
  test.each([
    'Use @acme/sdk, @acme/ui/button.js, @pytest.fixture and @/lib/db.ts. Ask @octocat.',
    'Import with @path/to/rules.md or @CLAUDE.local.md.',
    'Name it like `src/billing.ts`.',
    'Services go in `src/MyService.ts` and `src/<area>/index.ts`.',
    'Create `src/routes.ts` first.',
    'Read `src/notes.md` if present.',
    'See `src/conventions.md` in that repo.',
    'The types are in `sdk/types/model.py`.',
    'The bundle is `dist/main.js`; settings are in `src/config.local.json`.',
    'Start at `db/pool.ts`, imported as `src/db/pool.js`.',
    'See [the tasks](/tasks/overview) and [setup](../wiki/setup).',
    '## Removed\n\n- `src/queue.ts`',
  ])('%s', (text) => {
    expect(check({ 'CLAUDE.md': text, 'src/db/pool.ts': '' })).toEqual([]);
  });

  test.each([
    [
      'paths in a skill for any project',
      { '.claude/skills/ui/SKILL.md': 'Edit `src/theme.ts`.', 'src/a.ts': '' },
    ],
    [
      'a spare extension in a glob',
      { '.cursor/rules/a.mdc': rule('globs: src/*.ts,src/*.tsx'), 'src/a.ts': '' },
    ],
    [
      'a reviewer that is linked',
      { 'CLAUDE.md': '[SQL](.claude/reviewers/sql.md)', '.claude/reviewers/sql.md': 'Joins.' },
    ],
    [
      'dependencies and test data',
      { 'node_modules/a/CLAUDE.md': '@gone.md', 'test/fixtures/claude.md': 'A.' },
    ],
    ['a copy kept for each agent', { 'CLAUDE.md': 'Tabs.', 'AGENTS.md': 'Tabs.' }],
  ])('%s', (_, files) => {
    expect(check(files)).toEqual([]);
  });

  test('a symlink and its target', () => {
    expect(check({ 'AGENTS.md': '## Indent\nTabs.', 'CLAUDE.md': linkTo('AGENTS.md') })).toEqual([]);
  });
});

test.each([
  ['.codex/config.toml', '\nproject_doc_max_bytes = "4096"', 2, 'must be a whole number'],
  ['.gemini/settings.json', { context: { fileName: true } }, 3, 'context.fileName must be a list'],
  ['.claude/settings.json', { claudeMdExcludes: { a: 1 } }, 2, 'claudeMdExcludes must be a list'],
  ['.claude/rules/a.md', `\n${rule('paths: src/**')}`, 2, 'must start on the first line'],
  ['.claude/rules/a.md', `<!-- Generated -->\n${rule('paths: src/**')}`, 2, 'must start on the first line'],
  ['.gemini/commands/a.toml', '\nprompt = Plan it.', 2, 'not valid TOML'],
])('a slip in %s is one finding, with its line and cause, case %#', (path, text, line, words) => {
  expect(check({ [path]: text })).toMatchObject([
    { code: 'broken-syntax', path, line, message: expect.stringContaining(words) },
  ]);
});

test('a cycle names its own files, and not what they import besides', () => {
  expect(check({ 'CLAUDE.md': '@a.md @leaf.md', 'a.md': '@CLAUDE.md', 'leaf.md': 'Leaf.' })).toMatchObject([
    { code: 'import-cycle', message: 'CLAUDE.md and a.md import each other.' },
  ]);
});

test('an import that only a symlink breaks is not to be respelt', () => {
  const files = { 'AGENTS.md': '@docs/a.md', 'docs/a.md': 'Tabs.' };
  expect(check({ ...files, 'web/GEMINI.md': linkTo('../AGENTS.md') })).toContainEqual(
    expect.objectContaining({
      code: 'missing-import',
      message: 'Read as web/GEMINI.md, it imports web/docs/a.md, which does not exist.',
      fix: 'Replace that symlink with a file that holds `@../AGENTS.md`.',
    }),
  );
});

test('a rule whose globs only exclude covers no file', () => {
  expect(check({ '.claude/rules/a.md': rule('paths: ["!**/*.test.ts"]'), 'a.ts': '' })).toMatchObject([
    { code: 'unmatched-glob', line: 2, message: 'Every glob excludes, so no file brings this rule in.' },
  ]);
});

describe('a folder that Codex is told not to trust', () => {
  function checkUntrusted(folder, names, context?) {
    const project = projectWith({ ...each(names, (name) => [name, 'Tabs.']), '~/.codex/config.toml': '' });
    const entry = `[projects.'${join(project.root, folder)}']\ntrust_level = "untrusted"\n`;
    writeFileSync(join(project.home, '.codex/config.toml'), entry);
    const { snapshot, paths } = readProject(project);
    return diagnose(withholdPrivateText(snapshot), paths, context);
  }

  test.each([
    ['.', ['AGENTS.md', 'ui/AGENTS.md'], 'the project root', 'AGENTS.md and ui/AGENTS.md'],
    ['.', ['AGENTS.override.md'], 'the project root', 'AGENTS.override.md'],
    ['.', ['ui/AGENTS.md'], 'ui/', 'ui/AGENTS.md'],
    ['ui', ['AGENTS.md', 'ui/a.ts'], 'ui/', 'AGENTS.md'],
  ])('is one error: %s with %j', (folder, names, start, lost) => {
    expect(checkUntrusted(folder, names)).toEqual([
      {
        code: 'switched-off',
        severity: 'error',
        path: '~/.codex/config.toml',
        message: `Started in ${start}, Codex finds the project marked as untrusted here, which switches off ${lost}.`,
        fix: 'Set its trust_level to "trusted", or remove that entry.',
        agents: ['codex'],
      },
    ]);
  });

  test('is no fault where nothing is lost, or for another agent', () => {
    expect(checkUntrusted('ui', ['api/AGENTS.md', 'ui/a.ts'])).toEqual([]);
    expect(checkUntrusted('.', ['CLAUDE.md'])).toEqual([]);
    expect(checkUntrusted('.', ['AGENTS.md'], { agent: 'claude' })).toEqual([]);
  });
});

describe('a refused import', () => {
  const chain = each([1, 2, 3, 4], (n) => [`h${n}.md`, `@h${n + 1}.md`]);

  test('is known by its cause, whatever words a path holds', () => {
    const files = { 'CLAUDE.md': '@logo.imports\\ away', 'logo.imports away': 'x' };
    expect(check(files).map(({ code }) => code)).toEqual(['refused-import']);
  });

  test('is reported at each line that has it', () => {
    const files = { 'CLAUDE.md': '@h1.md', 'CLAUDE.local.md': '@i1.md', ...chain, 'h5.md': 'End.' };
    const second = { ...each([1, 2, 3], (n) => [`i${n}.md`, `@i${n + 1}.md`]), 'i4.md': '@h5.md' };
    expect(check({ ...files, ...second }).map(brief)).toEqual([
      'import-too-deep h4.md:1 Import it from CLAUDE.md.',
      'import-too-deep i4.md:1 Import it from CLAUDE.local.md.',
    ]);
  });

  test('is no fault where the file arrives another way', () => {
    expect(check({ 'CLAUDE.md': '@h1.md @h5.md', ...chain, 'h5.md': 'End.' })).toEqual([]);
  });
});
