import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contextFrom } from '../../src/instructions/context.ts';
import { createQueries } from '../../src/instructions/queries/index.ts';
import { phraseFinder } from '../../src/instructions/queries/phrase.ts';
import { InputError } from '../../src/common/error.ts';
import { CLAUDE, CODEX, queriesFor, repositoryWith, snapshotOf } from '../support/queries.ts';

describe('a context', () => {
  test('is normalised', () => {
    expect(
      contextFrom({ workdir: '.\\api\\', target: './api/../web//a.ts', command: '/db:seed' }, 'codex'),
    ).toEqual({ agent: 'codex', workdir: 'api', target: 'web/a.ts', command: 'db:seed' });
    expect(contextFrom({ workdir: '', target: '', command: '$' }, 'claude')).toEqual(CLAUDE);
  });

  test.each(['..', 'a/../../b', '/srv/app', 'C:\\app', '~/app'])('cannot lie at %s', (workdir) => {
    expect(() => contextFrom({ workdir }, 'claude')).toThrow(InputError);
  });
});

describe('spans', () => {
  const spansOf = (text) => queriesFor({ 'CLAUDE.md': text }).source(CLAUDE, 'CLAUDE.md').spans;

  test('know their headings', () => {
    const spans = spansOf('# Shop\n\n## `api` **rules** ##\n\nOne.\n\nWeb\n---\n\nTwo.\n');
    expect(spans.map(({ headings }) => headings.join(' > '))).toEqual([
      'Shop',
      'Shop > api rules',
      'Shop > api rules',
      'Shop > Web',
      'Shop > Web',
    ]);
  });

  test('keep their ids through edits elsewhere, and equal texts differ', () => {
    const ids = spansOf('Same.\n\nSame.\n').map(({ id }) => id);
    expect(new Set(ids).size).toBe(2);
    expect(
      spansOf('New.\n\nSame.\n\nSame.\n')
        .slice(1)
        .map(({ id }) => id),
    ).toEqual(ids);
  });

  test('of a withheld file have no text, and still lead to what it imports', () => {
    const snapshot = snapshotOf(repositoryWith({ 'CLAUDE.local.md': '# Mine\n\n@a.md\n', 'a.md': 'A.\n' }));
    delete snapshot.files.find(({ path }) => path === 'CLAUDE.local.md').text;
    const queries = createQueries(snapshot);
    const { document, spans } = queries.source(CLAUDE, 'CLAUDE.local.md');
    expect(document).toMatchObject({ title: 'CLAUDE.local.md', withheld: 'personal' });
    expect(spans.map(({ text }) => text)).toEqual(['', '']);
    expect(queries.trace(CLAUDE, 'a.md').paths[0].edges.at(-1).from).toBe(spans[1].id);
  });

  test('are found by id, by the nearest line, and through a symlink', () => {
    const root = repositoryWith({ 'AGENTS.md': 'One.\n\n\n\nTwo.\n' });
    symlinkSync('AGENTS.md', join(root, 'CLAUDE.md'));
    const queries = createQueries(snapshotOf(root));
    const { id } = queries.source(CODEX, 'CLAUDE.md').spans[1];
    const subjects = [id, './AGENTS.md:2', 'CLAUDE.md:4', 'AGENTS.md:99', 'none.md:1'];
    expect(subjects.map((subject) => queries.trace(CODEX, subject)?.span.text)).toEqual([
      'Two.',
      'One.',
      'Two.',
      'Two.',
      undefined,
    ]);
    expect(queries.agentsInUse()).toEqual(['claude', 'codex']);
  });
});

describe('overrides', () => {
  test('a nearer section with the same heading is inferred to win, and both stay active', () => {
    const queries = queriesFor({
      'AGENTS.md': '# Agent instructions\n\n## Tests\n\nUse Jest.\n',
      'api/AGENTS.md': '# Agent instructions\n\n## tests\n\nUse Vitest.\n',
    });
    const context = { ...CODEX, workdir: 'api' };
    const { precedence, overriddenBy, span } = queries.trace(context, 'AGENTS.md:5');
    expect(precedence).toMatchObject([{ fromPath: 'api/AGENTS.md', line: 3, provenance: 'inferred' }]);
    expect(precedence[0].detail).toContain('Both texts still reach the model');
    expect([span.active, overriddenBy.map(({ text }) => text)]).toEqual([true, ['## tests']]);
    expect(queries.graph(context).summary).toEqual({
      activeDocuments: 2,
      activeSpans: 6,
      inactiveSpans: 0,
      overrideEdges: 1,
    });
    expect(queries.graph(CODEX).summary.overrideEdges).toBe(0);
  });

  test('a replaced file is kept as a loser', () => {
    const queries = queriesFor({ 'AGENTS.md': 'Team.\n', 'AGENTS.override.md': 'Mine.\n' });
    const [winner, loser] = queries.effective(CODEX).spans;
    expect(winner).toMatchObject({ text: 'Mine.', active: true, rank: 1, overrides: [loser.id] });
    expect(loser).toMatchObject({ text: 'Team.', active: false, overriddenBy: [winner.id] });
  });
});

describe('the graph', () => {
  test('has one edge for an import that two agents follow', () => {
    const { edges } = queriesFor({
      'CLAUDE.md': '@a.md\n',
      'GEMINI.md': '@a.md\n',
      'a.md': '@b.md\n',
      'b.md': 'B.\n',
    }).graph(CLAUDE);
    expect(edges.filter(({ toPath }) => toPath === 'b.md')).toMatchObject([
      { relation: 'includes', agents: ['claude', 'gemini'], matched: true, precedence: 3 },
    ]);
  });

  test('calls a file dead only when no agent uses it anywhere and nothing in use links to it', () => {
    const { documents } = queriesFor({
      'CLAUDE.md': 'Ask [the reviewer](.claude/reviewers/linked.md).\n',
      '.claude/reviewers/linked.md': 'Check names.\n',
      '.claude/reviewers/lost.md': 'Check tests.\n',
      'api/AGENTS.override.md': 'Only for Codex in api.\n',
    }).graph(CLAUDE);
    expect(documents.filter(({ isDead }) => isDead).map(({ path }) => path)).toEqual([
      '.claude/reviewers/lost.md',
    ]);
  });
});

describe('search', () => {
  test.each([
    ['dependency injection', 'Use **Dependency**\n  `injection` here', ['Dependency**\n  `injection']],
    ['two words', '> two\n> words', ['two\n> words']],
    ['the guide first', 'Read [the guide](docs/guide.md) first', ['the guide](docs/guide.md) first']],
    ['docs/guide.md', 'Read [it](docs/guide.md)', ['docs/guide.md']],
    ["don't", "İ Don’t, don't", ['Don’t', "don't"]],
    ['**', 'a ** b', ['**']],
    ['a.c', 'abc', []],
    [' ', 'a b', []],
  ])('finds %j in %j', (phrase, text, expected) => {
    expect(phraseFinder(phrase)(text).map((range) => text.slice(...range))).toEqual(expected);
  });

  test('covers stripped text and Markdown that has no root, active matches first', () => {
    const { matches } = queriesFor({
      'CLAUDE.md': '<!-- use tabs -->\n\nUse tabs.\n',
      'A-notes.md': 'Use tabs.\n',
    }).search(CLAUDE, 'use tabs');
    expect(
      matches.map(({ path, lineStart, verdict, rootCount, activeRootCount }) => [
        `${path}:${lineStart}`,
        verdict.summary,
        rootCount,
        activeRootCount,
      ]),
    ).toEqual([
      ['CLAUDE.md:3', 'Sent at start', 1, 1],
      ['CLAUDE.md:1', 'Stripped', 1, 0],
      ['A-notes.md:1', 'Never sent', 0, 0],
    ]);
  });
});

test('each offered target brings a waiting file in', () => {
  const queries = queriesFor({
    'api/CLAUDE.md': 'Api.\n',
    '.claude/rules/web.md': '---\npaths: ["web/**/*.{tsx,jsx}"]\n---\nWeb.\n',
    '.claude/commands/ship.md': 'Ship.\n',
  });
  const choices = queries.choices(CLAUDE);
  expect(choices).toEqual({
    workdirs: ['.', 'api'],
    targets: ['api/example.ts', 'web/example.tsx'],
    commands: ['ship'],
  });
  expect(
    choices.targets.map(
      (target) => queries.effective({ ...CLAUDE, target }).documents.find(({ active }) => active).path,
    ),
  ).toEqual(['api/CLAUDE.md', '.claude/rules/web.md']);
});

test.each([
  ['my app/CLAUDE.md', undefined, '.', 'my app/example.ts'],
  ['web/.claude/rules/a.md', 'src/**', '.', 'web/src/example.ts'],
  ['web/.claude/rules/a.md', 'src/**', 'web', 'web/src/example.ts'],
  ['.claude/rules/a.md', 'Makefile', '.', 'Makefile'],
  ['.claude/rules/a.md', 'user guide/*.md', '.', 'user guide/example.md'],
])('the target offered for %s with the glob %s, from %s, brings it in', (path, glob, workdir, target) => {
  const queries = queriesFor({ [path]: glob ? `---\npaths: ${glob}\n---\nTabs.` : 'Tabs.' });
  expect(queries.choices({ ...CLAUDE, workdir }).targets).toEqual([target]);
  expect(queries.effective({ ...CLAUDE, workdir, target }).documents).toMatchObject([{ path, active: true }]);
});

test('of a file that is cut, only the text at and after the cut is called cut', () => {
  const queries = queriesFor({ 'AGENTS.md': `Kept.\n\n${'word '.repeat(7000)}\n\nLost.\n` });
  const verdicts = [1, 3, 5].map((line) => queries.trace(CODEX, `AGENTS.md:${line}`).verdict.summary);
  expect(verdicts).toEqual(['Sent at start', 'Cut', 'Cut']);
});

test("Copilot's main file speaks for the root, and a CLAUDE.md beside it for .github", () => {
  const files = {
    '.github/copilot-instructions.md': '# Indent\n\nTabs.',
    'AGENTS.md': '# Indent\n\nSpaces.',
  };
  const context = { agent: 'copilot', workdir: '.' };
  const queries = queriesFor(files);
  expect(queries.graph(context).summary.overrideEdges).toBe(0);
  expect(queries.choices(context).workdirs).toEqual(['.']);
  expect(queriesFor({ '.github/CLAUDE.md': 'Tabs.' }).choices(context).workdirs).toEqual(['.', '.github']);
});

test.each([
  ['claude', 'CLAUDE.md', 'See (@style.md).', 'Respell the import'],
  ['gemini', 'GEMINI.md', 'Read @style.md.', 'Respell the import'],
  ['codex', 'AGENTS.md', '@style.md', 'move it into a file'],
  ['copilot', 'GEMINI.md', '@style.md', 'move it into a file'],
])('an @path that %s does not import is the reason that a file is not sent', (agent, path, text, fix) => {
  const queries = queriesFor({ [path]: `Intro.\n\n${text}`, 'style.md': 'Tabs.' });
  expect(queries.trace({ agent, workdir: '.' }, 'style.md').verdict).toEqual({
    summary: 'Never sent',
    reason: `${path}:3 names it with an @, which this agent does not read as an import there.`,
    fix: expect.stringContaining(fix),
  });
});

test('tokens leave out what the agent strips, also before the file is sent', () => {
  const text = `---\na: b\n---\n<!-- ${'long '.repeat(2_000)} -->\n\n<!-- short -->Use tabs here.\n`;
  const queries = queriesFor({ 'AGENTS.md': text, 'api/CLAUDE.md': text });
  const tokens = (agent) => queries.effective({ agent, workdir: '.' }).documents.map(({ tokens }) => tokens);
  expect(tokens('claude')).toEqual([4, 4]);
  expect(tokens('codex')).toEqual([2_514]);
});
