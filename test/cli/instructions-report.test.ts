import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { embeddedJson, jsonOf, output, run, writeHtml } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { DEMO } from '../support/traces.ts';

const KEY = [
  '-----BEGIN RSA PRIVATE',
  ' KEY-----\nbW9jayBrZXkgb25l\nbW9jayBrZXkgdHdv\n-----END RSA PRIVATE',
  ' KEY-----',
].join('');

function workspace() {
  const folder = folderWith({
    'shop/.git/HEAD': '',
    'shop/CLAUDE.md': `# Shop\n\n${KEY}\n\nLog in with password: postgres\n\n@.env\n\n@../notes.md\n\n@postgres/rules.md\n`,
    'shop/postgres/rules.md': 'Never drop a table.\n',
    'shop/CLAUDE.local.md': '# Personal heading\n\nMy personal habit. See [my diary](personal-link.md).\n',
    'shop/.env': 'FEATURE=environment-value\n',
    'notes.md': 'An outside note.\n',
    'home/.claude/CLAUDE.md': 'A home preference.\n',
  });
  return { root: join(folder, 'shop'), home: join(folder, 'home') };
}

function everythingIn(...args) {
  const { html, stdout, stderr } = writeHtml(...args);
  return [html, ...embeddedJson(html), stdout, stderr, output([...args, '--format', 'json'])].join('\n');
}

const fileOf = (report, path) => report.instructions.snapshot.files.find((file) => file.path === path);

test('secrets are masked with line numbers kept, and an example value hides no path', () => {
  const report = jsonOf('--instructions', workspace().root);
  expect(fileOf(report, 'CLAUDE.md').text.split('\n').slice(2, 8)).toEqual([
    '[redacted:private-key#1]',
    '',
    '',
    '',
    '',
    'Log in with password: [redacted:secret#1]',
  ]);
  expect(fileOf(report, 'postgres/rules.md').text).toBe('Never drop a table.\n');
});

test('private files give only their name, size and state, unless content is asked for', () => {
  const { root, home } = workspace();
  const PRIVATE = [
    'Personal heading',
    'personal habit',
    'personal-link',
    'environment-value',
    'outside note',
    'home preference',
  ];
  const withheld = everythingIn('--instructions', root, '--home', home);
  expect(PRIVATE.filter((text) => withheld.includes(text))).toEqual([]);
  expect(withheld).not.toContain(root);
  expect(withheld).toMatch(/embed 2 files whole.*4 other files.*read, as --home asked/);
  expect(fileOf(jsonOf('--instructions', root), 'CLAUDE.local.md')).toMatchObject({
    bytes: 73,
    privacy: 'personal',
  });

  const included = everythingIn('--instructions', root, '--home', home, '--include-content');
  expect(PRIVATE.filter((text) => !included.includes(text))).toEqual([]);
});

test('a link named like an instruction file does not bring in what it leads to', () => {
  const { root } = workspace();
  symlinkSync('.env', join(root, 'AGENTS.md'));
  expect(everythingIn('--instructions', root)).not.toContain('environment-value');
});

test('without --home, neither the home folder nor the place of the project changes a byte', () => {
  const { root, home } = workspace();
  const elsewhere = join(folderWith({ 'notes.md': 'An outside note.\n' }), 'another-name');
  cpSync(root, elsewhere, { recursive: true });
  expect(output(['--instructions', '.', '-o', '-'], { cwd: elsewhere })).toBe(
    output(['--instructions', root, '-o', '-'], { env: { HOME: home } }),
  );
});

test.each([[[]], [[DEMO]]])('the JSON renders back to the same page (traces: %#)', (traces) => {
  const args = [
    ...traces,
    '--instructions',
    workspace().root,
    '--agent',
    'claude',
    '--target',
    'postgres/a.sql',
  ];
  const stored = join(folderWith({ stored: output([...args, '--format', 'json']) }), 'stored');
  expect(output([stored, '-o', '-'])).toBe(output([...args, '-o', '-']));
});

test.each([
  [['--instructions', '.', '-o', 'CLAUDE.md'], 'it is one of the inputs'],
  [['--instructions', 'postgres'], 'Found no instruction file in postgres'],
  [['--instructions', 'absent'], 'absent'],
  [[DEMO, '--agent', 'codex'], '--agent needs --instructions'],
])('%j is refused', (args, message) => {
  const { root } = workspace();
  expect(run(args, { cwd: root })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(readFileSync(join(root, 'CLAUDE.md'), 'utf8')).toContain('# Shop');
});

test.each([[['--instructions', '.', '-o', '-']], [['instructions', 'effective', '--no-home']]])(
  '%j warns of a working folder that is not there',
  (args) => {
    const cwd = workspace().root;
    expect(run([...args, '--workdir', 'postgers'], { cwd })).toMatchObject({
      status: 0,
      stderr: 'Warning: the --workdir folder postgers does not exist below the root; check its spelling.\n',
    });
    expect(run([...args, '--workdir', 'postgres'], { cwd }).stderr).toBe('');
  },
);

test('instructions FOLDER writes the page, and tells a mistyped query from a folder', () => {
  const project = folderWith({ 'CLAUDE.md': 'Tabs.' });
  expect(writeHtml('instructions', project).html).toBe(writeHtml('--instructions', project).html);
  expect(run(['instructions', '.'], { cwd: project }).stderr).toContain('Wrote instructions.html');
  expect(run(['instructions', 'serach', 'tabs']).stderr).toContain('neither a folder nor a query');
  expect(run(['instructions'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('instructions . --open'),
  });
});

test('a report opened in a worktree flags the file that is sent twice', () => {
  const root = folderWith({ 'CLAUDE.md': 'Tabs.', '.worktrees/x/CLAUDE.md': 'Tabs.' });
  const { diagnostics } = jsonOf('--instructions', root, '--workdir', '.worktrees/x').instructions;
  expect(diagnostics).toMatchObject([{ code: 'duplicate-file', path: 'CLAUDE.md' }]);
});
