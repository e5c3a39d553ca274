import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { resolve } from '../../src/instructions/resolve.ts';
import { readProject, withholdPrivateText } from '../../src/instructions/snapshot/index.ts';
import { linkTo, projectWith } from '../support/project.ts';

const plain = (names) => Object.fromEntries(names.split(' ').map((name) => [name, 'Text\n']));
const headed = (frontMatter, body = 'Text') => `---\n${frontMatter}\n---\n${body}\n`;
const distinct = (names) => Object.fromEntries(names.split(' ').map((name) => [name, name]));
const chain = (entry, length = 6) => ({
  [entry]: '@n1.md',
  ...Object.fromEntries(Array.from({ length }, (_, hop) => [`n${hop + 1}.md`, `@n${hop + 2}.md`])),
});

/** Every use also shows that withholding text changes no answer. */
function run(agent, files, context = {}, options = {}) {
  const { snapshot } = readProject(projectWith(files, options));
  const resolution = resolve(snapshot, { agent, workdir: '.', ...context });
  expect(resolve(withholdPrivateText(snapshot), resolution.context)).toEqual(resolution);
  const pathsWhere = (holds) =>
    resolution.documents
      .filter(holds)
      .map(({ path }) => path)
      .join(' ');
  return {
    links: resolution.links,
    sent: pathsWhere(({ active }) => active),
    listed: pathsWhere(({ state }) => state === 'listed only'),
    of: (path) => resolution.documents.find((document) => document.path === path),
  };
}

// Each row: the rules, the files, the context, and what is sent in order.
// prettier-ignore
const CASES = {
  claude: [
    ['C1-C3 order', plain('ui/CLAUDE.md CLAUDE.local.md .claude/rules/r.md CLAUDE.md ../CLAUDE.md ~/.claude/CLAUDE.md'), { workdir: 'ui' },
      '~/.claude/CLAUDE.md ../CLAUDE.md CLAUDE.md .claude/rules/r.md CLAUDE.local.md ui/CLAUDE.md'],
    ['C4 on a read', plain('ui/CLAUDE.md ui/kit/CLAUDE.md db/CLAUDE.md'), { target: 'ui/kit/new.ts' }, 'ui/CLAUDE.md ui/kit/CLAUDE.md'],
    ['C4 on a read elsewhere', plain('db/CLAUDE.md'), { workdir: 'ui', target: 'db/x.ts' }, ''],
    ['C5 comments do not count', { ...plain('AGENTS.md'), 'CLAUDE.md': '<!-- later -->' }, {}, 'AGENTS.md'],
    ['C5 nor does a link to the user file', { ...plain('AGENTS.md ~/.claude/CLAUDE.md'), 'CLAUDE.md': linkTo('../user/.claude/CLAUDE.md') }, {}, '~/.claude/CLAUDE.md AGENTS.md'],
    ['C6 nested', plain('ui/AGENTS.md ui/CLAUDE.md ui/kit/AGENTS.md'), { target: 'ui/kit/x.ts' }, 'ui/CLAUDE.md ui/kit/AGENTS.md'],
    ['C7 both names', { ...plain('AGENTS.md CLAUDE.md ui/CLAUDE.md'), '~/.claude/settings.json': { pluginConfigs: { 'agents-md@builtin': { options: { instructionFiles: 'claude-md-and-agents-md' } } } } },
      { workdir: 'ui' }, 'CLAUDE.md AGENTS.md ui/CLAUDE.md'],
    ['C8, C9 globs', { '.claude/rules/a.md': headed('paths: *.{GO,rs}, x'), '.claude/rules/b.md': headed('paths: ./cmd/**'), '.claude/rules/c.md': headed('globs: no/**') },
      { target: 'cmd/main.go' }, '.claude/rules/c.md .claude/rules/a.md'],
    ['C10 above the root', { '../.claude/rules/a.md': headed('paths: work/cmd/*.go') }, { target: 'cmd/main.go' }, '../.claude/rules/a.md'],
    ['C11 four hops', chain('CLAUDE.md'), {}, 'CLAUDE.md n1.md n2.md n3.md n4.md'],
    ['C12 syntax', { ...plain('a.md b.md c.md d.md'), 'CLAUDE.md': '*@a.md* (@b.md) `@c.md` @d.md#top,' }, {}, 'CLAUDE.md a.md d.md'],
    ['C13 outside the working folder', { ...plain('a.md ui/b.md'), 'CLAUDE.md': '@a.md @ui/b.md' }, { workdir: 'ui' }, 'CLAUDE.md ui/b.md'],
    ['C14 imports of a scoped rule', { ...plain('a.md'), '.claude/rules/r.md': headed('paths: x/**', '@../../a.md') }, {}, 'a.md'],
    ['C14 in a user rule and a nested one', { ...plain('~/a.md ui/b.md'), '~/.claude/rules/r.md': headed('paths: x/**', '@~/a.md'), 'ui/.claude/rules/r.md': headed('paths: x/**', '@../../b.md') },
      { target: 'ui/x.ts' }, '~/a.md ui/b.md'],
    ['C14 an import with paths of its own', { 'a.md': headed('paths: x/**'), 'b.md': headed('paths: ui/**'), 'ui/CLAUDE.md': 'Text', '.claude/rules/r.md': '@../../a.md @../../b.md' },
      { target: 'ui/x.ts' }, '.claude/rules/r.md ui/CLAUDE.md b.md'],
    ['C14 a personal import with paths', { '~/a.md': headed('paths: x/**'), '~/.claude/rules/r.md': '@~/a.md', '~/.claude/skills/go/SKILL.md': headed('paths: x/**') }, {}, '~/.claude/rules/r.md'],
    ['C14 a personal import whose paths match', { '~/a.md': headed('paths: x/**'), '~/.claude/rules/r.md': '@~/a.md' }, { target: 'x/a.ts' }, '~/.claude/rules/r.md ~/a.md'],
    ['C11 a file that a rule held back is not opened again', { '~/.claude/rules/r.md': headed('paths: x/**'), 'CLAUDE.md': linkTo('../user/.claude/rules/r.md') }, {}, ''],
    ['C11 nor are its imports followed on a read', { ...plain('b.md'), 'a.md': headed('paths: x/**', '@b.md'), 'ui/.claude/rules/r.md': '@../../../a.md', 'ui/kit/CLAUDE.md': '@../../a.md' },
      { target: 'ui/kit/x.ts' }, 'ui/.claude/rules/r.md b.md ui/kit/CLAUDE.md'],
    ['C5 AGENTS.md is opened whatever a rule did', { '.claude/rules/r.md': headed('paths: x/**'), 'AGENTS.md': linkTo('.claude/rules/r.md') }, {}, '.claude/rules/r.md'],
    ['C12 punctuation ends only a .md name', { ...plain('a.md b.txt c.json'), 'CLAUDE.md': 'See @a.md, @b.txt and @c.json.' }, {}, 'CLAUDE.md a.md b.txt'],
    ['C15 an imported text file is Markdown', { ...plain('b.md c.md'), 'a.txt': '~~~\n@b.md\n~~~\n@c.md', 'CLAUDE.md': '@a.txt' }, {}, 'CLAUDE.md a.txt c.md'],
    ['C12 extensions', { ...plain('a.mdx b.mdc c.YML .editorconfig'), 'CLAUDE.md': '@a.mdx @b.mdc @c.YML @.editorconfig' }, {}, 'CLAUDE.md c.YML .editorconfig'],
    ['C16 linked rules', { ...plain('../a.md b.mdc c.md'), '.claude/rules/a.md': linkTo('../../../a.md'), '.claude/rules/b.md': linkTo('../../b.mdc'), '.claude/rules/c.md': linkTo('../../c.md') }, {}, 'c.md'],
    ['C17 a symlink by its name', { ...plain('AGENTS.md'), 'CLAUDE.md': linkTo('AGENTS.md'), '.claude/settings.json': { claudeMdExcludes: ['**/AGENTS.md'] } }, {}, 'AGENTS.md'],
    ['C19 syntax', { ...plain('a.md b.md c.md d.md'), '.claude/commands/go.md': '~~~\n@a.md\n~~~\n**@b.md** (see @c.md) @"d.md"' }, { command: 'go' }, 'a.md c.md d.md .claude/commands/go.md'],
    ['C16 links', { ...plain('a.md kb/a.md'), 'kb/main.md': '@a.md', 'CLAUDE.md': linkTo('kb/main.md') }, {}, 'kb/main.md kb/a.md'],
    ['C16 a linked rules folder', { ...plain('kb/a.md'), '.claude/rules': linkTo('../kb') }, { workdir: 'ui' }, ''],
    ['C17 excludes', { ...plain('CLAUDE.md CLAUDE.local.md'), '.claude/settings.json': { claudeMdExcludes: ['CLAUDE.md', '**/*.local.md'] } }, {}, 'CLAUDE.md'],
    ['C19 attachments', { ...plain('CLAUDE.md a.md ui/a.md'), '.claude/commands/ops/go.md': '@a.md' }, { workdir: 'ui', command: 'ops:go' },
      'ui/a.md CLAUDE.md .claude/commands/ops/go.md'],
    ['C20 one name', plain('.claude/commands/go.md .claude/skills/go/SKILL.md'), { command: 'go' }, '.claude/skills/go/SKILL.md'],
  ],
  codex: [
    ['X1-X4 one file a folder', plain('~/.codex/AGENTS.md AGENTS.md ui/AGENTS.md ui/AGENTS.override.md ui/kit/AGENTS.md ../AGENTS.md'),
      { workdir: 'ui', target: 'ui/kit/x.ts' }, '~/.codex/AGENTS.md AGENTS.md ui/AGENTS.override.md'],
    ['X3 an empty override', { ...plain('AGENTS.md'), 'AGENTS.override.md': '' }, {}, ''],
    ['X3, X7 fallback names', { ...plain('A.md ui/B.md'), '~/.codex/config.toml': 'project_doc_fallback_filenames = ["A.md"]', '.codex/config.toml': 'project_doc_fallback_filenames = ["B.md"]' },
      { workdir: 'ui' }, 'A.md'],
    ['X3 a fallback name with a folder', { ...plain('kb/A.md'), '~/.codex/config.toml': 'project_doc_fallback_filenames = ["kb/A.md"]' }, {}, ''],
    ['X6, X8 a skill and no imports', { ...plain('a.md'), '.agents/skills/go/SKILL.md': headed('description: Go'), 'AGENTS.md': '@a.md' }, { command: 'go' }, 'AGENTS.md .agents/skills/go/SKILL.md'],
  ],
  gemini: [
    ['G1-G3 sorted', plain('~/.gemini/GEMINI.md GEMINI.md Db/GEMINI.md AGENTS.md'), { workdir: 'Db' }, '~/.gemini/GEMINI.md Db/GEMINI.md GEMINI.md'],
    ['G4, G5 added names', { ...plain('ui/GEMINI.md ui/Z.md'), '.gemini/settings.json': { context: { fileName: 'Z.md' } } }, { target: 'ui/x.ts' }, 'ui/Z.md ui/GEMINI.md'],
    ['G6 five hops', chain('GEMINI.md'), {}, 'GEMINI.md n1.md n2.md n3.md n4.md n5.md'],
    ['G7, G8 syntax and bounds', { ...plain('a.md b.md ../c.md'), 'GEMINI.md': '<!-- @a.md --> @b.md, @../c.md' }, {}, 'GEMINI.md a.md'],
    ['G7 a no-break space', { ...plain('a.md'), 'GEMINI.md': 'See\u00A0@a.md' }, {}, 'GEMINI.md'],
    ['G9 links', { ...plain('a.md kb/a.md'), 'kb/main.md': '@a.md', 'GEMINI.md': linkTo('kb/main.md') }, {}, 'kb/main.md a.md'],
    ['G10 a clash', { '.gemini/commands/go.toml': 'prompt = "A"', '~/.gemini/commands/go.toml': 'prompt = "B"' }, { command: 'user.go' }, '~/.gemini/commands/go.toml'],
  ],
  cursor: [
    ['U1-U4', { ...plain('AGENTS.md ui/AGENTS.md a.md .cursor/rules/c.md'), '.cursor/rules/a.mdc': headed('globs: **/*.go', '@a.md'), '.cursor/rules/b.mdc': headed('globs: *.go') },
      { target: 'ui/x.go' }, 'AGENTS.md ui/AGENTS.md .cursor/rules/a.mdc a.md'],
  ],
  copilot: [
    ['P1 order', distinct('ui/AGENTS.md GEMINI.md .claude/CLAUDE.md CLAUDE.md ui/.github/copilot-instructions.md ~/.copilot/copilot-instructions.md ../AGENTS.md'), { workdir: 'ui' },
      '~/.copilot/copilot-instructions.md ui/.github/copilot-instructions.md CLAUDE.md GEMINI.md ui/AGENTS.md'],
    ['P2 rules for every file', { ...plain('.claude/rules/c.md'), '.github/instructions/a.instructions.md': headed('applyTo: "**"'), '.github/instructions/b.instructions.md': headed('applyTo: "**, *.go"'), '~/.copilot/instructions/d.instructions.md': headed('applyTo: "*"') },
      {}, '~/.copilot/instructions/d.instructions.md .github/instructions/a.instructions.md .claude/rules/c.md'],
    ['P2 globs', Object.fromEntries(['*.go', '/ui/**', 'kit/*.go', 'ui/kit/*.go', '*.GO'].map((glob, index) => [`ui/.claude/rules/${index}.md`, headed(`paths: "${glob}"`)])),
      { target: 'ui/kit/x.go' }, 'ui/.claude/rules/0.md ui/.claude/rules/3.md'],
    ['P4 upwards on a read', { ...plain('ui/AGENTS.md ui/kit/.claude/CLAUDE.md db/AGENTS.md ../a.md'), 'ui/GEMINI.md': linkTo('../../a.md') }, { target: 'ui/kit/x.go' }, 'ui/kit/.claude/CLAUDE.md ui/AGENTS.md'],
    ['P5 eight hops', chain('AGENTS.md', 9), {}, 'AGENTS.md n1.md n2.md n3.md n4.md n5.md n6.md n7.md n8.md'],
    ['P5 syntax and bounds', { ...plain('a.md b.md c.md d.md e ../f.md ~/g.md h.md'), 'GEMINI.md': '@h.md', '.github/copilot-instructions.md': '(@../a.md) <!-- @../b.md --> `@../c.md` **@../d.md** @../../f.md @~/g.md', 'AGENTS.md': '@e' },
      {}, '.github/copilot-instructions.md a.md b.md AGENTS.md GEMINI.md'],
    ['P5 imports start from a link, but not on a read', { ...plain('a.md kb/a.md ui/a.md'), 'kb/main.md': '@a.md', 'AGENTS.md': linkTo('kb/main.md'), 'ui/AGENTS.md': linkTo('../kb/main.md') }, { target: 'ui/x.go' }, 'kb/main.md a.md kb/a.md'],
    ['P6 one text once', plain('AGENTS.md CLAUDE.md .claude/rules/a.md'), {}, 'AGENTS.md .claude/rules/a.md'],
  ],
};

describe.each(Object.entries(CASES))('%s', (agent, cases) => {
  test.each(cases)('%s', (_, files, context, sent) => expect(run(agent, files, context).sent).toBe(sent));
});

test('a shadowed file names its winner and the fix, and keeps its import links', () => {
  const { of, links } = run('claude', { ...plain('CLAUDE.md a.md'), 'AGENTS.md': '@a.md' });
  expect(Object.values(of('AGENTS.md').verdict)).toEqual([
    'Never sent',
    'CLAUDE.md switches AGENTS.md off.',
    'Add `@AGENTS.md` to CLAUDE.md.',
  ]);
  expect(links.filter(({ from }) => from.path)).toMatchObject([
    { relation: 'overrides', to: 'AGENTS.md', matched: true },
    { relation: 'includes', to: 'a.md', matched: false },
  ]);
});

test('Claude strips front matter and block comments', () => {
  const { unsent } = run('claude', { 'CLAUDE.md': headed('a: b', 'Kept <!-- too -->\n\n<!-- not -->') }).of(
    'CLAUDE.md',
  );
  expect(unsent.map(({ lineStart }) => lineStart)).toEqual([1, 6]);
});

test.each([
  ['(see @a.md)', true],
  ['Read @a.md; then start.', true],
  ['**Style:**@a.md', true],
  ['[the guide @a.md](https://example.com)', true],
  ['_see @a.md_', true],
  ['<b>@a.md</b>', true],
  ['<!-- why --> @a.md', true],
  ['<rules>\n\n@a.md\n\n</rules>', true],
  ['- Run `cat @a.md now`', true],
  ['Run `cat @a.md now`', false],
  ['<rules>\n@a.md\n</rules>', false],
  ['~~@a.md~~', false],
  ['[@a.md]', false],
  ['\\@a.md', false],
])('whether Claude imports from %j', (text, isImport) => {
  expect(run('claude', { ...plain('a.md'), 'CLAUDE.md': text }).sent.includes('a.md')).toBe(isImport);
});

test.each([
  ['paths:\n  - **/*.go', 'loaded at start'],
  ['about: a --- b\npaths: cmd/**', 'loaded at start'],
  ['paths: "cmd/**", "db/**"', 'loaded at start'],
  ['paths:\n\t- cmd/**', 'on demand'],
  ['tags: [a, b\npaths: cmd/**', 'on demand'],
  ['paths: cmd/**\n----\nText', 'on demand'],
])('a Claude rule headed %j is %s', (frontMatter, state) => {
  const path = '.claude/rules/r.md';
  expect(run('claude', { [path]: headed(frontMatter) }).of(path).state).toBe(state);
});

test('Claude sends a comment in a list or a quote', () => {
  const text = '- <!-- a -->\n\n  <!-- b -->\n\n> <!-- c -->\n\n<!-- d -->';
  const { unsent } = run('claude', { 'CLAUDE.md': text }).of('CLAUDE.md');
  expect(unsent.map(({ lineStart }) => lineStart)).toEqual([7]);
});

test('a rule linked from outside the working folder waits for approval', () => {
  const files = { ...plain('../kb/a.md'), '.claude/rules': linkTo('../../kb') };
  expect(run('claude', files).of('../kb/a.md')).toMatchObject({ state: 'uncertain', rule: 'C16' });
});

test('a symlink sends a start file again', () => {
  const nested = { ...plain('CLAUDE.md'), 'ui/CLAUDE.md': linkTo('../CLAUDE.md') };
  expect(run('claude', nested, { target: 'ui/x.ts' }).of('CLAUDE.md').timesSent).toBe(2);
  const shared = { ...plain('~/.codex/AGENTS.md'), 'AGENTS.md': linkTo('../user/.codex/AGENTS.md') };
  expect(run('codex', shared).of('~/.codex/AGENTS.md').timesSent).toBe(2);
});

test('Codex settings that wait for trust are named, and trust reaches no folder above', () => {
  const project = projectWith({
    ...plain('AGENTS.md ui/TEAM.md ~/.codex/config.toml'),
    '.codex/config.toml': 'project_doc_max_bytes = 1\nproject_doc_fallback_filenames = ["TEAM.md"]',
  });
  const trust = `[projects.'${join(project.root, 'ui')}']\ntrust_level = "trusted"`;
  writeFileSync(join(project.home, '.codex/config.toml'), trust);
  const told = (home) =>
    resolve(readProject({ ...project, home }).snapshot, { agent: 'codex', workdir: 'ui' }).documents.map(
      ({ state, verdict }) => `${state}: ${verdict.reason}`,
    );
  expect(told(project.home)).toEqual([
    'loaded at start: It belongs to a folder above the working folder. The budget in .codex/config.toml is ignored, because ~/.codex/config.toml does not trust the project.',
    'never: The fallback name in .codex/config.toml is ignored, because ~/.codex/config.toml does not trust the project.',
  ]);
  expect(told(undefined)[1]).toBe(
    'uncertain: The fallback name in .codex/config.toml counts only if ~/.codex/config.toml, which was not read, trusts the project.',
  );
});

test.each([
  [{ '.': 'untrusted' }, 'never'],
  [{ ui: 'untrusted', '.': 'trusted' }, 'never'],
  [{ ui: 'trusted', '.': 'untrusted' }, 'loaded at start'],
  [{ api: 'untrusted' }, 'loaded at start'],
])('with the trust levels %j, the project files of Codex in ui are: %s', (levels, state) => {
  const project = projectWith(plain('AGENTS.md ui/AGENTS.md api/a.ts ~/.codex/config.toml'));
  const entries = Object.entries(levels).map(
    ([folder, level]) => `[projects.'${join(project.root, folder)}']\ntrust_level = "${level}"\n`,
  );
  writeFileSync(join(project.home, '.codex/config.toml'), entries.join(''));
  const { documents } = resolve(readProject(project).snapshot, { agent: 'codex', workdir: 'ui' });
  expect(documents.map((document) => document.state)).toEqual([state, state]);
});

test('a Copilot rule without applyTo depends on the product', () => {
  const path = '.github/instructions/a.instructions.md';
  expect(run('copilot', plain(path)).of(path).state).toBe('uncertain');
});

test.each([
  [
    'claude',
    'a name that a link gave it at start',
    { ...plain('ui/CLAUDE.md'), 'CLAUDE.md': linkTo('ui/CLAUDE.md') },
    'ui/CLAUDE.md',
    2,
  ],
  [
    'claude',
    'a link that a user rule has opened',
    {
      ...plain('a.md'),
      '~/.claude/rules/r.md': linkTo('../../../work/a.md'),
      'ui/CLAUDE.md': linkTo('../a.md'),
    },
    'a.md',
    undefined,
  ],
  [
    'claude',
    'a rule that links to a nested AGENTS.md',
    { ...plain('ui/AGENTS.md'), 'ui/.claude/rules/r.md': linkTo('../../AGENTS.md') },
    'ui/AGENTS.md',
    2,
  ],
  [
    'copilot',
    'an AGENTS.md that CLAUDE.md imports',
    { ...plain('AGENTS.md'), 'CLAUDE.md': '@AGENTS.md' },
    'AGENTS.md',
    2,
  ],
  [
    'copilot',
    "a rule that the user's file links to",
    {
      '.claude/rules/a.md': headed('paths: "*.ts"'),
      '~/.copilot/copilot-instructions.md': linkTo('../../work/.claude/rules/a.md'),
    },
    '.claude/rules/a.md',
    undefined,
  ],
  [
    'copilot',
    'an AGENTS.md that CLAUDE.md links to',
    { ...plain('AGENTS.md'), 'CLAUDE.md': linkTo('AGENTS.md') },
    'AGENTS.md',
    undefined,
  ],
])('how often %s sends %s', (agent, _, files, path, times) => {
  const { active, timesSent } = run(agent, files, { target: 'ui/x.ts' }).of(path);
  expect([active, timesSent]).toEqual([true, times]);
});

test('Claude strips a comment that text follows, in any file that it imports', () => {
  const { of } = run('claude', {
    'CLAUDE.md': '<!-- why --> @a.txt',
    'a.txt': '---\na: b\n---\nKept\n\n<!-- not -->\n',
  });
  expect(of('CLAUDE.md')).toMatchObject({ bytesStripped: 12, unsent: [{ lineStart: 1, keepsText: true }] });
  expect(of('a.txt').unsent.map(({ lineStart }) => lineStart)).toEqual([1, 6]);
});

test('Codex skips a skill that starts with a byte-order mark', () => {
  const path = '.agents/skills/go/SKILL.md';
  const { verdict } = run('codex', { [path]: `\uFEFF${headed('description: Go')}` }).of(path);
  expect(verdict).toMatchObject({ summary: 'Never sent', fix: 'Save it without one.' });
});

test('a skill with paths is listed after a matching read, and takes no name that is in use', () => {
  const files = {
    '~/.claude/skills/go/SKILL.md': headed('paths: "*.go"'),
    '~/.claude/skills/ship/SKILL.md': headed('paths: "*.go"'),
    ...plain('.claude/skills/ship/SKILL.md ui/.claude/skills/ship/SKILL.md'),
  };
  expect(run('claude', files).listed).toBe('.claude/skills/ship/SKILL.md');
  const { listed, of } = run('claude', files, { target: 'ui/x.go' });
  expect(listed).toBe(
    '.claude/skills/ship/SKILL.md ui/.claude/skills/ship/SKILL.md ~/.claude/skills/go/SKILL.md',
  );
  expect(of('ui/.claude/skills/ship/SKILL.md').command).toBe('ui:ship');
});

describe('a variable that moves the user folder', () => {
  afterEach(() => vi.unstubAllEnvs());

  test.each([
    [
      'claude',
      'CLAUDE_CONFIG_DIR',
      '~/.claude/CLAUDE.md',
      {
        '~/job/rules/a.md': headed('paths: x/**'),
        '~/job/settings.json': { claudeMdExcludes: ['**/work/CLAUDE.md'] },
      },
      '~/job/CLAUDE.md',
    ],
    [
      'codex',
      'CODEX_HOME',
      '~/.codex/AGENTS.md',
      { '~/job/config.toml': 'project_doc_max_bytes = 0' },
      '~/job/AGENTS.md',
    ],
  ])('counts for %s, if the home folder is that of the user', (agent, variable, usual, more, moved) => {
    const name = usual.split('/').at(-1);
    const project = projectWith({ ...plain(`${usual} ${moved} ${name}`), ...more });
    const sent = () =>
      resolve(withholdPrivateText(readProject(project).snapshot), { agent, workdir: '.' })
        .documents.filter(({ active }) => active)
        .map(({ path }) => path);
    vi.stubEnv(variable, join(project.home, 'job'));
    expect(sent()).toEqual([usual, name]);
    vi.stubEnv('HOME', project.home);
    expect(sent()).toEqual([moved]);
  });
});

test('skills and subagents are listed', () => {
  const files = {
    ...plain('.claude/agents/bare.md .claude/skills/a/SKILL.md .gemini/skills/b/SKILL.md'),
    '.claude/agents/qa.md': headed('name: qa\ndescription: Use when: testing'),
  };
  expect(run('claude', files).listed).toBe('.claude/agents/qa.md .claude/skills/a/SKILL.md');
  expect(run('gemini', files).listed).toBe('');
});

test('which skills and subagents count', () => {
  const files = {
    '.agents/skills/bare/SKILL.md': headed('name: bare'),
    '.agents/skills/nameless/SKILL.md': headed('description: Ship'),
    '~/.agents/skills/ops/deep/SKILL.md': headed('name: other\ndescription: Ship'),
    '.gemini/skills/ship/SKILL.md': headed('name: ship\ndescription: Ship'),
    '~/.gemini/skills/mine/SKILL.md': headed('name: ship\ndescription: Ship'),
    '~/.claude/agents/ops/qa.md': headed('name: qa\ndescription: Test'),
    '.claude/skills/go/SKILL.md': headed('paths: cmd/**'),
  };
  expect(run('codex', files).listed).toBe(
    '.agents/skills/nameless/SKILL.md ~/.agents/skills/ops/deep/SKILL.md',
  );
  expect(run('gemini', files).listed).toBe('.gemini/skills/ship/SKILL.md');
  expect(run('claude', files).listed).toContain('~/.claude/agents/ops/qa.md');
  expect(run('claude', files).of('.claude/skills/go/SKILL.md').verdict.summary).toContain(
    'once a file matching cmd/** is read',
  );
});

test('Codex counts raw bytes, and names the line at which they run out', () => {
  const files = {
    ...plain('ui/AGENTS.md'),
    'AGENTS.md': 'ü\r\nü\r\nü\r\n',
    '~/.codex/config.toml': 'project_doc_max_bytes = 6',
  };
  const { of } = run('codex', files, { workdir: 'ui' });
  expect(of('AGENTS.md')).toMatchObject({
    state: 'cut',
    active: true,
    unsent: [{ lineStart: 2, lineEnd: 3 }],
  });
  expect(of('ui/AGENTS.md')).toMatchObject({ state: 'cut', active: false });
});

test('without a root, Codex and Gemini look in the working folder alone', () => {
  const files = plain('AGENTS.md GEMINI.md');
  for (const agent of ['codex', 'gemini'])
    expect(run(agent, files, { workdir: 'ui' }, { git: false }).sent).toBe('');
});

test('thirty layers of diamonds are counted, not expanded', () => {
  const files = { 'GEMINI.md': '@a0.md @b0.md', 'CLAUDE.md': '@a0.md @b0.md' };
  for (let layer = 0; layer < 30; layer++) {
    files[`a${layer}.md`] = files[`b${layer}.md`] = `@a${layer + 1}.md @b${layer + 1}.md`;
  }
  const gemini = run('gemini', files);
  expect(gemini.of('a4.md').timesSent).toBe(16);
  expect(gemini.of('a29.md').state).toBe('never');
  expect(run('claude', files).sent.split(' ')).toHaveLength(9);
});

test('files that all import each other answer at once', { timeout: 10_000 }, () => {
  const names = Array.from({ length: 30 }, (_, index) => `n${index}.md`);
  const text = names.map((name) => `@${name}`).join(' ');
  const files = Object.fromEntries(['GEMINI.md', ...names].map((name) => [name, text]));
  expect(run('gemini', files).sent.split(' ')).toHaveLength(31);
});

test('a rule whose glob starts with ./ has the working one as its fix', () => {
  const { of } = run('claude', { '.claude/rules/a.md': headed('paths: ./cmd/**') }, { target: 'cmd/a.go' });
  expect(of('.claude/rules/a.md').verdict.fix).toBe(
    'Write cmd/**: a glob that starts with ./ matches nothing.',
  );
});

test.each([
  ['project_doc_max_bytes = 2', '.codex/config.toml'],
  ['project_doc_fallback_filenames = ["TEAM.md"]', '~/.codex/config.toml'],
])('the fix for a cut names the settings that decide, when a trusted project has %s', (setting, path) => {
  const project = projectWith({
    ...plain('AGENTS.md'),
    '.codex/config.toml': setting,
    '~/.codex/config.toml': '',
  });
  writeFileSync(
    join(project.home, '.codex/config.toml'),
    `project_doc_max_bytes = 3\n[projects.${JSON.stringify(project.root)}]\ntrust_level = "trusted"`,
  );
  const [{ verdict }] = resolve(readProject(project).snapshot, { agent: 'codex', workdir: '.' }).documents;
  expect(verdict.fix).toBe(`Shorten it, or raise project_doc_max_bytes in ${path}.`);
});
