import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ACTION, runAction } from '../support/actions-runner.ts';
import { FALSE_SUCCESS, MENDED } from '../support/agent-work.ts';
import { folderWith, ROOT } from '../support/files.ts';

const uploaded = ({ artifact }) => readdirSync(join(artifact, 'trace-reports')).sort();

test('a green night, a red one, a crash and a green one: each is compared with the last that had a run', () => {
  const cache = [];
  const night = (log, job?) =>
    runAction(folderWith(log && { 'logs/total.jsonl': log }), { path: 'logs' }, { cache, job });

  expect(night(MENDED)).toMatchObject({ isGreen: true, summary: expect.stringContaining('No baseline') });
  const red = night(FALSE_SUCCESS);
  expect(red).toMatchObject({ isGreen: false, summary: expect.stringContaining('**New problem:** `total`') });
  expect(uploaded(red)).toEqual([
    'index.html',
    'junit.xml',
    'report.json',
    'summary.md',
    expect.stringMatching(/^total-/),
  ]);
  expect(night(undefined)).toMatchObject({
    isGreen: false,
    summary: expect.stringContaining('Nothing usable'),
  });
  expect(night(MENDED, 'another-job').summary).toContain('No baseline');
  expect(night(MENDED)).toMatchObject({
    isGreen: true,
    summary: expect.stringContaining('**Fixed:** `total`'),
  });
});

test('inputs are lines of text, and only what was written is uploaded', () => {
  const cwd = folderWith({
    'trace-reports/raw.jsonl': MENDED,
    'my logs/$(touch ran) acme.jsonl': FALSE_SUCCESS,
    'tests/unit.xml': '<testsuite><testcase name="adds"/></testsuite>',
  });
  const result = runAction(cwd, {
    path: 'trace-reports/*.jsonl\r\nmy logs/$(touch ran) acme.jsonl\n',
    results: 'tests/*.xml',
    'fail-on': '',
    arguments: '--all\n--redact=acme\n',
  });
  expect(result.isGreen, result.log).toBe(true);
  expect(result.summary).toMatch(/^(?![^]*acme).*2 runs[^]*1 test passed/);
  expect(uploaded(result).filter((name) => name.startsWith('raw'))).toEqual([
    expect.stringMatching(/\.html$/),
  ]);
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
  for (const { run = '' } of ACTION.runs.steps) expect(run).not.toContain('${{');
});

test.each([
  [{}, 'Give path'],
  [{ path: 'logs', name: '../up' }, 'A name holds only'],
  [{ path: 'logs', 'fail-on': 'red' }, "'red' is invalid"],
])('%j fails the job, and uploads nothing', (inputs, reason) => {
  const { isGreen, log, artifact } = runAction(folderWith(), inputs);
  expect([isGreen, log, readdirSync(artifact)]).toEqual([false, expect.stringContaining(reason), []]);
});

describe('instructions-base', () => {
  const git = (cwd, ...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      encoding: 'utf8',
    }).trim();

  /** One commit of a branch that adds a CLAUDE.md. */
  function shallowCheckout(text) {
    const origin = folderWith({ 'AGENTS.md': 'Prices are in cents.\n' });
    const commit = () => [git(origin, 'add', '.'), git(origin, 'commit', '-m', 'Change')];
    git(origin, 'init', '--initial-branch=main');
    commit();
    git(origin, 'switch', '--quiet', '--create', 'change');
    writeFileSync(join(origin, 'CLAUDE.md'), text);
    commit();
    const cwd = folderWith();
    git(cwd, 'clone', '--quiet', '--depth=1', pathToFileURL(origin).href, '.');
    return { cwd, base: git(origin, 'rev-parse', 'main') };
  }

  test('is fetched into a shallow checkout, and needs no path', () => {
    const { cwd, base } = shallowCheckout('Be brief.\n');
    const { isGreen, log, summary } = runAction(cwd, { 'instructions-base': base });
    expect(isGreen, log).toBe(true);
    expect(summary).toMatch(/CLAUDE\.md[^]*### Instruction check\n\n {4}\S/);
    expect(git(cwd, 'status', '--porcelain')).toBe('');
  });

  test('may be a branch, and an error of the check fails the job', () => {
    const { cwd } = shallowCheckout('@docs/gone.md\n');
    expect(runAction(cwd, { 'instructions-base': 'origin/main' })).toMatchObject({
      isGreen: false,
      summary: expect.stringMatching(/Instruction check[^]*gone\.md/),
    });
    expect(runAction(cwd, { 'instructions-base': 'nowhere' }).log).toContain('could not be fetched');
  });
});

// actionlint reads workflows. So it gets the manual's, with the action as a local one, and one made of the action's steps.
test.skipIf(spawnSync('actionlint', ['-version']).error)('the action and its recipe pass actionlint', () => {
  const [, recipe] = /```yaml\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/ci.md'), 'utf8'));
  const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: 'string' }]));
  const cwd = folderWith({
    '.git/HEAD': '',
    'action.yml': readFileSync(join(ROOT, 'action.yml'), 'utf8'),
    '.github/workflows/recipe.yml': recipe.replace('OWNER/render-trace-report@main', './'),
    '.github/workflows/steps.yml': stringify({
      on: { workflow_call: { inputs } },
      jobs: { action: { 'runs-on': 'ubuntu-latest', steps: ACTION.runs.steps } },
    }),
  });
  expect(spawnSync('actionlint', { cwd, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});
