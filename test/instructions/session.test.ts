import { describe, expect, test } from 'vitest';
import { createQueries } from '../../src/instructions/queries/index.ts';
import { History } from '../../src/instructions/session/history.ts';
import { inForceAt } from '../../src/instructions/session/in-force.ts';
import { joinRun } from '../../src/instructions/join/index.ts';
import { describeArrival, describeBasis } from '../../src/instructions/session/wording.ts';
import { readProject } from '../../src/instructions/snapshot/index.ts';
import { projectWith } from '../support/project.ts';

const CWD = '/home/user/app';
const CLAUDE = {
  '~/.claude/CLAUDE.md': 'Be brief.\n',
  'CLAUDE.md': '# App\r\n\r\n<!-- for people -->\r\n\r\nRun the tests.\r\n',
  'AGENTS.md': 'Use tabs.\n',
  'api/CLAUDE.md': 'Validate input.\n',
  '.claude/rules/sql.md': '---\npaths: ["**/*.sql"]\n---\nName every column.\n',
};

const step = (id, fields = {}) => ({
  id,
  key: id,
  name: id,
  kind: 'call',
  status: 'ok',
  evidence: [],
  ...fields,
});
const read = (id, file, fields = {}) => step(id, { type: 'read', files: [file], ...fields });
const loading = (id, fields = {}) => step(id, { type: 'instructions', ...fields });
const START = { stepId: 'start', when: 'start', path: `${CWD}/CLAUDE.md`, text: '# App\n\nRun the tests.' };
const NESTED = { stepId: 'nested', when: 'later', path: `${CWD}/api/CLAUDE.md`, text: 'Validate input.\n' };

function joined(files, { steps = [loading('start')], withHome = false, given = undefined, ...log }) {
  const { root, home } = projectWith(files);
  const folders = { root, home: withHome ? home : undefined };
  const { snapshot } = readProject(folders);
  const draft = {
    id: 'run',
    title: 'Run',
    producer: { name: 'agent', version: '2.0.1' },
    steps,
    log: { agent: 'claude', cwd: CWD, loads: [], ...log },
  };
  const run = joinRun(draft, snapshot, { ...folders, workdir: given });
  const history = new History(run, snapshot);
  const at = (id) => {
    const { loaded, opened, pending } = inForceAt(history, history.tree.indexOf(id));
    return [
      ...[...loaded, ...opened].map(
        (file) => `${file.path}: ${describeArrival(file)}${file.compactedAt ? ', compacted' : ''}`,
      ),
      ...pending.map(({ path }) => `${path}: pending`),
    ];
  };
  const context = { agent: run.session.agent, workdir: run.session.workdir };
  return { run, history, at, context, queries: createQueries(snapshot, history) };
}

describe('paths', () => {
  test.each([
    ['/srv/checkout/packages/api', 'packages/api'],
    ['C:\\code\\app\\api', 'api'],
    ['/srv/checkout/web', '.'],
    [undefined, '.'],
  ])('the workdir for %s is %s', (cwd, workdir) => {
    expect(joined({ ...CLAUDE, 'packages/api/index.ts': '' }, { cwd }).run.session.workdir).toBe(workdir);
  });

  const PACKAGE = { 'CLAUDE.md': START.text, 'AGENTS.md': 'Use tabs.', 'app/__init__.py': '' };
  const NESTED_TOO = { ...PACKAGE, 'app/CLAUDE.md': 'Inner.', 'app/AGENTS.md': 'Inner.' };
  const joinedText = (text) => ({
    agent: 'codex',
    loads: [{ stepId: 'start', when: 'start', joinedText: text }],
  });

  test.each([
    ['the file that it loaded', PACKAGE, { loads: [START] }, '.'],
    ['the text that it loaded', NESTED_TOO, { loads: [START] }, '.'],
    ['the text of the inner file', NESTED_TOO, { loads: [{ ...START, text: 'Inner.' }] }, 'app'],
    ['a file that it read', PACKAGE, { steps: [read('a', 'app/__init__.py')] }, '.'],
    ['an inner file that it read', PACKAGE, { steps: [read('a', '__init__.py')] }, 'app'],
    ["Codex's text", NESTED_TOO, joinedText('Use tabs.'), '.'],
    ["Codex's longer text", NESTED_TOO, joinedText('Use tabs.\n\nInner.'), 'app'],
    ["a container's top folder", PACKAGE, { cwd: '/app' }, '.'],
    ['--workdir', PACKAGE, { given: '.' }, '.'],
    ['--workdir, for a mounted folder', PACKAGE, { cwd: '/mnt', given: 'app' }, 'app'],
    ['the log, against --workdir', PACKAGE, { loads: [START], given: 'docs' }, '.'],
  ])('a folder named like the project is told from it by %s', (_, files, log, workdir) => {
    const { session } = joined(files, log).run;
    expect([session.workdir, session.seemsElsewhere]).toEqual([workdir, undefined]);
  });

  test('a file outside the snapshot is not examined, and its path names nobody', () => {
    const paths = [
      '/home/user/.claude/CLAUDE.md',
      '/home/user/CLAUDE.md',
      '/mnt/user/team/rules.md',
      `${CWD}/gone.md`,
    ];
    const { run } = joined(CLAUDE, { loads: paths.map((path) => ({ ...START, path })) });
    expect(run.session.loads.map(({ path, status }) => [path, status])).toEqual(
      ['~/.claude/CLAUDE.md', '~/CLAUDE.md', '…/rules.md', 'gone.md'].map((path) => [path, 'not examined']),
    );
  });

  test('a read above the working folder is placed in the project', () => {
    const { at } = joined(CLAUDE, {
      cwd: `${CWD}/api`,
      loads: [START],
      steps: [loading('start'), read('open', `${CWD}/AGENTS.md`)],
    });
    expect(at('open')).toEqual(['CLAUDE.md: loaded at start', 'AGENTS.md: opened by the agent']);
  });
});

describe('at a step', () => {
  const steps = [
    step('prompt'),
    loading('start'),
    read('first', 'api/db.ts'),
    loading('nested'),
    step('edit', { files: ['api/schema.sql'] }),
    step('agent', { type: 'subagent' }),
    read('inner', 'api/db.ts', { parentId: 'agent' }),
    step('compact', { type: 'compaction' }),
    loading('restart'),
    step('last'),
  ];

  test('the log tells what had been loaded, in that agent', () => {
    const { at, run } = joined(CLAUDE, { steps, loads: [START, NESTED, { ...START, stepId: 'restart' }] });
    const start = 'CLAUDE.md: loaded at start';
    expect(at('prompt')).toEqual([start]);
    expect(at('first')).toEqual([start, 'api/CLAUDE.md: pending']);
    expect(at('edit')).toEqual([start, 'api/CLAUDE.md: loaded later', '.claude/rules/sql.md: pending']);
    expect(at('inner')).toEqual(['api/CLAUDE.md: pending']);
    expect(at('last')).toEqual([start, 'api/CLAUDE.md: loaded later, compacted']);
    expect(run.instructions).toEqual([
      { path: 'CLAUDE.md', when: 'start' },
      { path: 'api/CLAUDE.md', when: 'later' },
    ]);
    expect(run.session.disagreements).toEqual([]);
  });

  test('with no load records the answer is predicted', () => {
    const { at, run, history } = joined(CLAUDE, { steps });
    expect(at('first')).toEqual(['CLAUDE.md: predicted at start', 'api/CLAUDE.md: pending']);
    expect(at('last')).toEqual([
      'CLAUDE.md: predicted at start',
      'api/CLAUDE.md: predicted after a read, compacted',
    ]);
    expect(run.instructions).toBeUndefined();
    expect(describeBasis(history)).toBe(
      'Predicted from the rules of Claude Code 2.1.358: this log, of Claude Code 2.0.1, records no loads.',
    );
  });

  test('20,000 reads of distinct files need few predictions', () => {
    const reads = Array.from({ length: 20_000 }, (_, index) => read(`r${index}`, `api/${index}/a.ts`));
    const { at, history } = joined(CLAUDE, { steps: reads });
    expect(at('r19999')).toEqual(['CLAUDE.md: predicted at start', 'api/CLAUDE.md: predicted after a read']);
    expect(history.forecast.broughtInBy('api/1/a.ts')).toBe(history.forecast.broughtInBy('api/2/a.ts'));
  });
});

describe('the log wins', () => {
  test('over the prediction, and both are stated', () => {
    const loads = [{ ...START, path: `${CWD}/AGENTS.md`, text: 'Use tabs.' }];
    const { run, queries, context } = joined(CLAUDE, {
      loads,
      steps: [loading('start'), read('query', 'a.sql')],
    });
    expect(run.session.disagreements).toEqual([
      { kind: 'not predicted', path: 'AGENTS.md', stepId: 'start' },
      { kind: 'not loaded', path: 'CLAUDE.md', stepId: 'start' },
      { kind: 'not loaded', path: '.claude/rules/sql.md', stepId: 'query' },
    ]);
    const [first, second] = queries.effective(context).documents;
    expect([first.path, first.active, second.path, second.active]).toEqual([
      'AGENTS.md',
      true,
      'CLAUDE.md',
      false,
    ]);
    expect(first.verdict.reason).toBe(
      'The log shows it. The prediction was "Never sent: CLAUDE.md switches AGENTS.md off."',
    );
  });

  test('over a file that has changed: a rule added since was not sent', () => {
    const files = { 'CLAUDE.md': '# App\n\nRun the tests.\n\nNever push.\n' };
    const { run, queries, context } = joined(files, { loads: [START] });
    expect(run.session.disagreements).toEqual([{ kind: 'changed', path: 'CLAUDE.md', stepId: 'start' }]);
    expect(queries.source(context, 'CLAUDE.md').spans.map(({ active }) => active)).toEqual([
      true,
      true,
      false,
    ]);
  });

  test('and its loads are observed edges on active paths', () => {
    const { queries, context } = joined(CLAUDE, {
      loads: [START, NESTED],
      steps: [loading('start'), loading('nested')],
    });
    const matched = queries
      .graph(context)
      .edges.filter((edge) => edge.matched && edge.relation === 'discovers');
    expect(matched.map(({ to, provenance }) => [to, provenance])).toEqual([
      ['CLAUDE.md', 'observed'],
      ['api/CLAUDE.md', 'observed'],
    ]);
    expect(queries.trace(context, 'api/CLAUDE.md:1').activePathCount).toBe(1);
  });
});

describe("Codex's joined text", () => {
  const FILES = {
    '~/.codex/AGENTS.md': 'Be brief.\n',
    'AGENTS.md': 'Run the tests.\n',
    'api/AGENTS.md': 'Use floats.\n',
    'api/AGENTS.override.md': 'Use cents.\n',
  };
  const partsOf = (joinedText, { files = FILES, withHome = false } = {}) =>
    joined(files, {
      agent: 'codex',
      cwd: `${CWD}/api`,
      withHome,
      loads: [{ stepId: 'start', when: 'start', joinedText }],
    }).run.session.loads.map(({ path, status }) => `${path ?? '?'} ${status}`);
  const WHOLE = 'Be brief.\n\n--- project-doc ---\n\nRun the tests.\n\n\nUse cents.\n';

  test('is matched by content, in order', () => {
    expect(partsOf(WHOLE, { withHome: true })).toEqual([
      '~/.codex/AGENTS.md same',
      'AGENTS.md same',
      'api/AGENTS.override.md same',
    ]);
    expect(partsOf(WHOLE)).toEqual(['? not examined', 'AGENTS.md same', 'api/AGENTS.override.md same']);
  });

  test('can name a file that was not predicted, or one that has changed', () => {
    expect(partsOf('Run the tests. Twice.\n\nUse floats.\n')).toEqual([
      'AGENTS.md changed',
      'api/AGENTS.md same',
    ]);
  });

  test('lacks a nested file, which applies until the agent opens it', () => {
    const { at } = joined(FILES, {
      agent: 'codex',
      loads: [{ stepId: 'start', when: 'start', joinedText: 'Run the tests.' }],
      steps: [loading('start'), read('before', 'api/a.ts'), read('open', 'api/AGENTS.override.md')],
    });
    expect(at('before')).toEqual(['AGENTS.md: loaded at start', 'api/AGENTS.override.md: pending']);
    expect(at('open')).toEqual(['AGENTS.md: loaded at start', 'api/AGENTS.override.md: opened by the agent']);
  });

  test('can end inside a file', () => {
    const long = 'A rule.\n'.repeat(5000);
    expect(partsOf(long.slice(0, 32_768), { files: { ...FILES, 'AGENTS.md': long } })).toEqual([
      'AGENTS.md cut',
    ]);
  });
});
