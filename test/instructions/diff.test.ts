import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { diffInstructions } from '../../src/instructions/git/index.ts';
import { diffAsMarkdown, diffAsText } from '../../src/output/instructions/diff.ts';
import { folderWith } from '../support/files.ts';
import { linkTo } from '../support/project.ts';
import { change, commit, git, repositoryWith } from '../support/repository.ts';

const diffOf = (files, edits, options = {}) =>
  diffInstructions('HEAD', undefined, { root: repositoryWith(files, edits), ...options });

const outline = ({ files }) =>
  files.map(({ change, path, audiences }) => {
    const whom = audiences.map(({ agents, workdirs }) => `${agents.join('+')} in ${workdirs.join(' ')}`);
    return `${change} ${path}: ${whom.join(', ')}`;
  });

test('a new CLAUDE.md switches every AGENTS.md off, for Claude Code alone', () => {
  const diff = diffOf(
    { 'AGENTS.md': 'Use tabs in every file.\n', 'api/AGENTS.md': 'Amounts are in cents.\n' },
    { 'CLAUDE.md': 'Be brief.\n' },
  );
  expect(outline(diff)).toEqual([
    'stops AGENTS.md: claude in .',
    'stops api/AGENTS.md: claude in .',
    'starts CLAUDE.md: claude in .',
  ]);
  expect(diff.files[0].audiences[0].reason).toBe('CLAUDE.md switches AGENTS.md off.');
  expect(diff.files[0].lines).toEqual([{ change: 'stops', line: 1, text: 'Use tabs in every file.' }]);
  expect(diff.totals.map(({ workdir, tokens }) => [workdir, tokens.before, tokens.after])).toEqual([
    ['.', 6, 3],
    ['api', 12, 3],
  ]);
  expect(diff.findings.added.map(({ code }) => code)).toContain('agent-gap');
});

test('says an edit once for the agents and folders that share it', () => {
  const diff = diffOf(
    { 'AGENTS.md': 'One.\n\nTwo.\n', 'CLAUDE.md': linkTo('AGENTS.md'), 'api/AGENTS.md': 'Cents.\n' },
    { 'AGENTS.md': 'One.\n\nThree, four.\n' },
  );
  expect(diffAsText(diff).replace(/\(\w{7}\)/, '(commit)'))
    .toBe(`From HEAD (commit) to the working tree: 1 file has changed lines.

Tokens sent, estimated:
  Claude Code and Codex CLI, started in the root or 1 folder below: 3 → 5 (+2)

Lines change: AGENTS.md (1 line gained, 1 line lost)
  Claude Code and Codex CLI: sent at start (+2 tokens).
  -    3 | Two.
  +    3 | Three, four.
`);
});

test("finds the lines of an untouched file that a longer parent pushes past Codex's budget", () => {
  const diff = diffOf(
    { 'AGENTS.md': 'Short.\n', 'api/AGENTS.md': 'Kept line.\nLost line.\n' },
    { 'AGENTS.md': `${'x'.repeat(32_768 - 15)}\n` },
  );
  expect(outline(diff)).toEqual(['cut api/AGENTS.md: codex in api', 'edited AGENTS.md: codex in .']);
  expect(diff.files[0].lines).toEqual([{ change: 'cut', line: 2, text: 'Lost line.' }]);
  expect(diff.findings.added.map(({ code }) => code)).toEqual(['over-budget']);
});

test('tells a change of globs, and answers for one target', () => {
  const rule = (glob) => ({ '.claude/rules/a.md': `---\npaths: ${glob}\n---\nTabs.\n` });
  const root = repositoryWith({ ...rule('src/**'), 'src/a': '', 'lib/a': '' }, rule('lib/**'));
  expect(diffInstructions('HEAD', undefined, { root }).files).toMatchObject([
    {
      change: 'rescoped',
      lines: [],
      audiences: [
        {
          before: 'Sent once a file matching src/** is read',
          after: 'Sent once a file matching lib/** is read',
        },
      ],
    },
  ]);
  expect(diffInstructions('HEAD', undefined, { root, target: 'src/a' }).totals).toMatchObject([
    { tokens: { after: 0 } },
  ]);
});

test('a comment that the agent strips is no line of a file that waits for a read', () => {
  const diff = diffOf(
    { 'api/CLAUDE.md': 'Cents.\n' },
    { 'api/CLAUDE.md': '<!-- why -->\n\nCents.\nTabs.\n' },
  );
  expect(outline(diff)).toEqual(['edited api/CLAUDE.md: claude in .']);
  expect(diff.files[0].lines).toEqual([{ change: 'starts', line: 4, text: 'Tabs.' }]);
});

test('a moved file loses no line, and brings no finding anew', () => {
  const text = 'Tabs.\n\nSee [the guide](gone.md).\n';
  const diff = diffOf({ 'CLAUDE.md': text }, { 'AGENTS.md': text, 'CLAUDE.md': linkTo('AGENTS.md') });
  expect(outline(diff)).toEqual(['starts AGENTS.md: codex in .', 'renamed AGENTS.md: claude in .']);
  expect(diff.files[1]).toMatchObject({ renamedFrom: 'CLAUDE.md', lines: [] });
  expect(diff.findings).toEqual({ added: [], resolved: [] });
});

test("follows a commit's own symlinks, and survives a loop", () => {
  const root = repositoryWith({
    'one/a.md': 'One.\n',
    'two/a.md': 'Two.\n',
    '.claude/rules': linkTo('../one'),
    'GEMINI.md': linkTo('GEMINI.md'),
  });
  commit(root, { '.claude/rules': linkTo('../two') });
  commit(root, { '.claude/rules': null, 'two/a.md': null });
  expect(outline(diffInstructions('HEAD~2', 'HEAD~1', { root }))).toEqual([
    'stops one/a.md: claude in .',
    'starts two/a.md: claude in .',
  ]);
});

test('a project in a subfolder sees the files above it, and none beside it', () => {
  const top = repositoryWith(
    { 'app/AGENTS.md': 'Tabs.\n', 'other/AGENTS.md': 'Old.\n' },
    { 'CLAUDE.md': 'Brief.\n', 'other/AGENTS.md': 'New.\n' },
  );
  const diff = diffInstructions('HEAD', undefined, { root: join(top, 'app'), agent: 'claude' });
  expect(outline(diff)).toEqual(['stops AGENTS.md: claude in .', 'starts ../CLAUDE.md: claude in .']);
});

test('ignored and personal files, CRLF in the checkout and a sparse checkout are no change', () => {
  const root = repositoryWith({
    '.gitignore': 'notes.md\nAGENTS.override.md\n',
    'AGENTS.md': 'Tabs.\n\n@notes.md\n',
    'CLAUDE.md': '@AGENTS.md\n',
    'api/AGENTS.md': 'Cents.\n',
  });
  git(root, 'sparse-checkout', 'set', 'web');
  change(root, {
    'AGENTS.md': 'Tabs.\r\n\r\n@notes.md\r\n',
    'notes.md': 'Mine.',
    'AGENTS.override.md': 'Mine.',
    'CLAUDE.local.md': 'Mine.',
  });
  expect(existsSync(join(root, 'api'))).toBe(false);
  expect(diffInstructions('HEAD', undefined, { root })).toMatchObject({
    files: [],
    totals: [],
    findings: { added: [], resolved: [] },
  });
});

test('leaves the index alone, and runs no hook or filter', () => {
  const root = repositoryWith({ 'AGENTS.md': 'Old.\n', '.gitattributes': '*.md filter=mark diff=mark\n' });
  const script = join(root, '.git', 'mark');
  change(root, { 'AGENTS.md': 'New.\n', '.git/mark': `#!/bin/sh\ntouch "${script}-ran"\ncat\n` });
  chmodSync(script, 0o755);
  for (const key of ['core.fsmonitor', 'filter.mark.clean', 'filter.mark.smudge', 'diff.mark.textconv'])
    git(root, 'config', key, script);
  const index = readFileSync(join(root, '.git', 'index'));

  expect(outline(diffInstructions('HEAD', undefined, { root }))).toEqual(['edited AGENTS.md: codex in .']);
  expect(existsSync(`${script}-ran`)).toBe(false);
  expect(readFileSync(join(root, '.git', 'index'))).toEqual(index);
});

test('says what is wrong with a ref, a clone or a folder', () => {
  const root = repositoryWith({ 'AGENTS.md': 'Old.\n' });
  commit(root, { 'AGENTS.md': 'New.\n' });
  git(root, 'config', 'uploadpack.allowFilter', 'true');
  const cloneWith = (flag) => {
    const clone = folderWith();
    git(clone, 'clone', flag, pathToFileURL(root).href, '.');
    return clone;
  };
  const asking = (ref, root) => () => diffInstructions(ref, undefined, { root });
  expect(asking('mian', root)).toThrow('Git knows no commit "mian" here. Check its spelling');
  expect(asking('--all', root)).toThrow('Git knows no commit');
  expect(asking('HEAD~1..HEAD', root)).toThrow('is a range');
  expect(asking('HEAD~1', cloneWith('--depth=1'))).toThrow('This clone is shallow');
  expect(asking('HEAD~1', cloneWith('--filter=blob:none'))).toThrow('lacks the text of AGENTS.md');
  expect(asking('HEAD', folderWith())).toThrow('run this in a git checkout');
});

test('every format masks secrets and leaves private text out', () => {
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const diff = diffOf(
    { 'CLAUDE.md': `Use ${token}.\n` },
    { 'CLAUDE.md': 'Ask Falcon.\n\n@config.txt\n', 'config.txt': 'inner words\n' },
    { redact: ['Falcon'] },
  );
  expect(outline(diff)).toEqual(['starts config.txt: claude in .', 'edited CLAUDE.md: claude in .']);
  for (const output of [JSON.stringify(diff), diffAsText(diff), diffAsMarkdown(diff)]) {
    expect(output).toContain('Ask ');
    expect(output).not.toMatch(/a1B2c3|Falcon|inner words/);
  }
});

test('the Markdown fits a comment, and holds no markup of the files', () => {
  const text = `\`\`\`\n<img src=x> [a](b) @team\n${`${'long '.repeat(100)}\n`.repeat(30)}`;
  const names = Array.from({ length: 60 }, (_, index) => `<b>|[${index}](x)/AGENTS.md`);
  const filesWith = (content) => Object.fromEntries(names.map((name) => [name, content]));
  const markdown = diffAsMarkdown(diffOf(filesWith('Old.\n'), filesWith(text)));
  const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
  const alive = nodes(fromMarkdown(markdown)).filter(
    ({ type, value }) => /html|link|image/.test(type) || (type === 'text' && value.includes('@')),
  );
  expect(alive).toEqual([]);
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toContain('<img src=x>');
  expect(markdown).toContain('only in the JSON');
});
