import { describe, expect, test } from 'vitest';
import { openDebugger } from '../../src/instructions/debugger.ts';
import { diagnose } from '../../src/instructions/diagnostics/index.ts';
import { readProject } from '../../src/instructions/snapshot/index.ts';
import { loadProject } from '../../src/load/project.ts';
import { effectiveAsText } from '../../src/output/instructions/text/index.ts';
import { projectWith } from '../support/project.ts';

const pathsOf = (items) => items.map(({ path }) => path);

describe('dependencies', () => {
  const FILES = {
    'CLAUDE.md': 'Ours.',
    'node_modules/@a/b/CLAUDE.md': 'Theirs.',
    'node_modules/@a/b/lib/CLAUDE.md': 'Deeper.',
    'node_modules/c/GEMINI.md': 'Theirs.',
  };

  test('stay out of answers and reports', () => {
    const project = projectWith(FILES);
    const { agents, documents } = openDebugger(project).graph();
    expect([agents.length, pathsOf(documents)]).toEqual([1, ['CLAUDE.md']]);
    expect(pathsOf(loadProject(project.root, [], {}).files)).toEqual(['CLAUDE.md']);
  });

  test('count on the way to the target, the working folder or the file asked about', () => {
    const project = projectWith(FILES);
    const instructions = openDebugger(project);
    const target = 'node_modules/@a/b/lib/index.js';
    const onTheWay = Object.keys(FILES).slice(0, 3);
    expect(pathsOf(instructions.effective({ target }).documents)).toEqual(onTheWay);
    expect(pathsOf(loadProject(project.root, [], { target }).files)).toEqual(onTheWay);
    expect(instructions.effective({ agent: 'gemini', workdir: 'node_modules/c' }).documents[0].active).toBe(
      true,
    );
    expect(instructions.trace('node_modules/c/GEMINI.md:1').span.text).toBe('Theirs.');
  });

  test('count where a run went', () => {
    const { root } = projectWith(FILES);
    const step = { id: 'read', key: 'read', name: 'Read', kind: 'call', status: 'ok', evidence: [] };
    const draft = {
      producer: { name: 'agent' },
      steps: [{ ...step, type: 'read', files: ['/srv/app/node_modules/@a/b/index.js'] }],
      log: { agent: 'claude', cwd: '/srv/app', loads: [] },
    };
    const { files, runs } = loadProject(root, [draft], {});
    expect(pathsOf(files)).toEqual(Object.keys(FILES).slice(0, 2));
    expect(pathsOf(openDebugger({ root, run: runs[0] }).graph().documents)).toEqual(pathsOf(files));
  });

  test('put no agent in use when they are imported', () => {
    const project = projectWith({
      'CLAUDE.md': '@node_modules/a/AGENTS.md',
      'node_modules/a/AGENTS.md': 'A.',
    });
    const { agents, documents } = openDebugger(project).effective();
    expect([agents.length, documents[1].active]).toEqual([1, true]);
  });
});

describe('without .git', () => {
  const FILES = { 'AGENTS.md': 'a'.repeat(32_000), 'GEMINI.md': 'A.', 'tests/AGENTS.md': 'b'.repeat(1_000) };

  test.each(['codex', 'gemini'])('a query for %s says why the root is passed over', (agent) => {
    const { root } = projectWith(FILES, { git: false });
    const { verdict } = openDebugger({ root }).effective({ agent, workdir: 'tests' }).documents.at(-1);
    expect(verdict.reason).toMatch(/holds \.git, so \w+ looks in the working folder alone/);
    expect(verdict.fix).toContain('git init');
  });

  test.each([true, false])('check says what it assumes (git: %s)', (git) => {
    const { snapshot, paths } = readProject({ root: projectWith(FILES, { git }).root });
    expect(diagnose(snapshot, paths)[0].message.includes('assumes a git checkout')).toBe(!git);
  });
});

test("a span's id survives a secret added before it", () => {
  const lastId = (text) =>
    openDebugger(projectWith({ 'CLAUDE.md': text }))
      .graph()
      .spans.at(-1).id;
  const last = 'Write to team@example.com.';
  expect(lastId(`Ask ops@example.com.\n\n${last}`)).toBe(lastId(last));
});

test('the text of effective is the same without reading linked files', () => {
  const project = projectWith({
    'CLAUDE.md': '[a](a.md)',
    'a.md': '[b](.claude/reviewers/a.md)',
    '.claude/reviewers/a.md': 'A.',
  });
  const textWith = (extent) => effectiveAsText(openDebugger(project, extent).effective().agents);
  expect(textWith('loadable files')).toEqual(textWith('linked files'));
});
