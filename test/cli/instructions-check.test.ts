import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/command.ts';
import { folderWith } from '../support/files.ts';

const BROKEN = { 'my app/CLAUDE.md': 'Tabs.\n\n@gone.md\n', 'gemini.md': 'Spaces.' };

const check = (files, ...flags) =>
  run(['instructions', 'check', '--no-home', ...flags], { cwd: folderWith(files) });

test('lists errors first, and exits 1', () => {
  expect(check(BROKEN)).toEqual({
    status: 1,
    stderr: '',
    stdout: `my app/CLAUDE.md:3  error  missing-import  (claude)
  Imports my app/gone.md, which does not exist.
  Fix: Correct the path, or remove the import.

gemini.md  warning  near-miss  (gemini)
  Never sent: The name must be exactly GEMINI.md.
  Fix: Rename it to GEMINI.md.

Checked 2 files: 1 error and 1 warning.
`,
  });
});

test('narrows to one agent, and exits 0 on warnings', () => {
  const { status, stdout } = check(BROKEN, '--agent', 'gemini', '--format', 'json');
  const { diagnostics, summary } = JSON.parse(stdout);
  expect([status, diagnostics.map(({ code }) => code), summary]).toEqual([
    0,
    ['near-miss'],
    { errors: 0, warnings: 1, notes: 0 },
  ]);
});

const RULE = '---\npaths: src/**\n---\n# Indent\n\nSpaces.';

test.each([
  ['--workdir', 'api', 'refused-import', { 'CLAUDE.md': '@a.md', 'a.md': 'Tabs.', 'api/x': '' }],
  [
    '--target',
    'src/x',
    'same-heading',
    { 'CLAUDE.md': '# Indent\n\nTabs.', '.claude/rules/a.md': RULE, 'src/x': '' },
  ],
  [
    '--workdir',
    '.worktrees/x',
    'duplicate-file',
    { 'CLAUDE.md': 'Tabs.', '.worktrees/x/CLAUDE.md': 'Tabs.' },
  ],
  ['--workdir', 'api', 'duplicate-file', { 'CLAUDE.md': 'Tabs.', 'api/CLAUDE.md': 'Tabs.' }],
  ['--command', 'fix', 'duplicate-file', { 'CLAUDE.md': 'Tabs.', '.claude/commands/fix.md': 'Tabs.' }],
])('%s %s adds what is wrong there, and keeps what lies on the way', (flag, value, code, files) => {
  const codes = (...flags) => {
    const { stdout, stderr } = check({ ...files, 'gemini.md': 'Tabs.' }, '--format', 'json', ...flags);
    expect(stderr).toBe('');
    return JSON.parse(stdout)
      .diagnostics.map(({ code }) => code)
      .sort();
  };
  expect(codes()).toEqual(['near-miss']);
  expect(codes(flag, value)).toEqual([code, 'near-miss'].sort());
});

test.each([
  [[], 'a api/CLAUDE.md b fix guide ship web/CLAUDE.md'],
  [['--workdir', 'api'], 'a api/CLAUDE.md b fix guide ship'],
  [['--target', 'web/x'], 'b fix ship web/CLAUDE.md'],
  [['--workdir', 'web', '--command', 'fix'], 'a b fix web/CLAUDE.md'],
])('%j leaves out what is wrong only in other contexts', (flags, expected) => {
  const broken = 'See [this](gone.md).\n';
  const files = {
    'api/CLAUDE.md': `${broken}\n@../docs/guide.md`,
    'web/CLAUDE.md': broken,
    'docs/guide.md': `More. ${broken}`,
    '.claude/rules/a.md': `---\npaths: api/**\n---\n${broken}`,
    '.claude/rules/b.md': `---\npaths: web/**\n---\n${broken}`,
    '.claude/commands/fix.md': broken,
    '.claude/commands/ship.md': broken,
  };
  const { diagnostics } = JSON.parse(check(files, '--format', 'json', ...flags).stdout);
  const names = diagnostics
    .filter(({ code }) => code === 'broken-link')
    .map(({ path }) => path.replace(/.*\/([a-z]+)\.md/, '$1'));
  expect(names.sort().join(' ')).toBe(expected);
});

test('warns of a home folder that is not there', () => {
  expect(check({}, '--home', 'hoem').stderr).toBe(
    'Warning: the --home folder hoem does not exist; correct it, or use --no-home.\n',
  );
});

test('says when there is nothing to check', () => {
  expect(check({})).toMatchObject({ status: 0, stdout: 'No instruction files found.\n' });
});

test('writes SARIF whose results each have a rule and a line', () => {
  const { version, runs } = JSON.parse(check(BROKEN, '--format', 'sarif').stdout);
  const [{ tool, results }] = runs;
  expect(version).toBe('2.1.0');
  expect(
    results.map(({ ruleId, level, locations }) => [ruleId, level, locations[0].physicalLocation]),
  ).toEqual([
    [
      'missing-import',
      'error',
      { artifactLocation: { uri: 'my%20app/CLAUDE.md' }, region: { startLine: 3 } },
    ],
    ['near-miss', 'warning', { artifactLocation: { uri: 'gemini.md' }, region: { startLine: 1 } }],
  ]);
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(
    expect.arrayContaining(['missing-import', 'near-miss']),
  );
});

test('masks what it quotes', () => {
  const { stdout } = check({ 'CLAUDE.md': '@bluebird.md' }, '--redact', 'bluebird');
  expect(stdout).toContain('missing-import');
  expect(stdout).not.toContain('bluebird');
});

test('its SARIF fits the schema, and gives a file outside the project no URI', () => {
  const home = folderWith({ '.claude/CLAUDE.md': '@gone.md\n', 'shop/my app/CLAUDE.md': '@gone.md\n' });
  const env = { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '' };
  const log = JSON.parse(
    run(['instructions', 'check', '--format', 'sarif'], { cwd: join(home, 'shop'), env }).stdout,
  );
  const formats = { uri: (text) => URL.canParse(text), 'uri-reference': /^[\w%./~-]+$/, 'date-time': true };
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);
  expect(validate(log), JSON.stringify(validate.errors)).toBe(true);
  expect(validate({ ...log, extra: 1 })).toBe(false);

  const [inside, outside] = log.runs[0].results;
  expect(inside.locations[0].physicalLocation.artifactLocation).toEqual({ uri: 'my%20app/CLAUDE.md' });
  expect(outside.locations).toEqual([
    { logicalLocations: [{ fullyQualifiedName: '~/.claude/CLAUDE.md', kind: 'resource' }] },
  ]);
  expect(outside.message.text).toMatch(/^~\/.claude\/CLAUDE.md:1: /);
});
