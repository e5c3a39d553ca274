import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';
import {
  configWith,
  filesIn,
  node,
  projectWith,
  reportIn,
  reportsPrinted,
  vitest,
} from '../support/vitest-project.ts';

/** It fails while a file named after it exists. */
const evalOf = (name) => `import { existsSync } from 'node:fs';
  import { test } from 'render-trace-report/vitest';
  test('${name}', async ({ trace, expect }) => {
    expect(await trace.step({ intent: 'add' }, () => 1 + 1)).toBe(2);
    await trace.step({ intent: 'check' }, () => expect(existsSync('break-${name}')).toBe(false));
  });`;

const TWO_BROKEN = { 'a.test.js': evalOf('a'), 'b.test.js': evalOf('b'), 'break-a': '', 'break-b': '' };
const reportsIn = (folder) => filesIn(folder, '.html').filter((name) => name !== 'index.html');

test('a rerun removes what the run before wrote, and nothing else; git sees none of it', () => {
  const project = projectWith(TWO_BROKEN);
  const folder = join(project, 'trace-reports');
  vitest(project);
  expect(reportsIn(folder)).toHaveLength(2);
  const before = filesIn(folder, '.jsonl');
  const own = [
    'mine.html',
    'traces/mine.jsonl',
    ...readdirSync(join(folder, 'traces')).map((name) => `traces/${name}/mine.jsonl`),
  ];
  for (const path of own) writeFileSync(join(folder, path), '');

  vitest(project, ['a.test']);
  expect(reportsIn(folder)).toEqual([expect.stringMatching(/^a-/), 'mine.html']);
  expect(own.filter((path) => !existsSync(join(folder, path)))).toEqual([]);
  expect(before.filter((path) => existsSync(join(folder, path)))).toEqual([]);

  execFileSync('git', ['init', '-q'], { cwd: project });
  expect(execFileSync('git', ['status', '--short'], { cwd: project, encoding: 'utf8' })).not.toContain(
    'trace-reports',
  );
});

test('in watch mode, a file that is not run again keeps its report', () => {
  const project = projectWith({
    ...TWO_BROKEN,
    'watch.js': `import { rmSync } from 'node:fs';
      import { startVitest } from 'vitest/node';
      const vitest = await startVitest('test', [], { watch: true });
      rmSync('break-a');
      await vitest.rerunTestSpecifications(await vitest.globTestSpecifications(['a.test']));
      await vitest.close();
      process.exit();`,
  });
  const { stderr } = node(project, ['watch.js']);
  const folder = join(project, 'trace-reports');
  const rows = reportIn(folder).runs.map(({ title, outcome, sources }) => [title, outcome, sources.length]);
  expect(rows.sort(), stderr).toEqual([
    ['a', 'ok', 1],
    ['b', 'failed', 1],
  ]);
  expect(reportsIn(folder)).toEqual([expect.stringMatching(/^b-/)]);
  expect(filesIn(folder, '.jsonl')).toHaveLength(2);
});

test.each([['--bail=1'], ['--shard=1/2'], ['--pool=threads']])('prints the path with %s', (flag) => {
  const project = projectWith(TWO_BROKEN);
  const [path] = reportsPrinted(vitest(project, [flag]).stderr);
  expect(existsSync(join(project, path))).toBe(true);
});

test('compares with the run before when the baseline is its own report', () => {
  const project = projectWith({
    'a.test.js': evalOf('a'),
    'vitest.config.js': configWith({ outDir: 'out', baseline: 'out/report.json' }),
  });
  expect(vitest(project)).toMatchObject({ status: 0, stderr: '' });
  writeFileSync(join(project, 'break-a'), '');
  vitest(project);
  expect(readFileSync(join(project, 'out/summary.md'), 'utf8')).toContain('New failure');
});

test.each([
  ['a file is in the way', { 'trace-reports': '' }],
  ["a report would replace the user's file", { 'trace-reports/index.html': 'mine' }],
])('only warns when %s', (_, files) => {
  const project = projectWith({ 'a.test.js': evalOf('a'), ...files });
  const { status, stderr } = vitest(project);
  expect(status).toBe(0);
  expect(stderr).toMatch(/^render-trace-report: Warning: .*Cannot write .*trace-reports.*\n$/);
  for (const [path, text] of Object.entries(files))
    expect(readFileSync(join(project, path), 'utf8')).toBe(text);
  expect(existsSync(join(project, 'trace-reports/.gitignore'))).toBe(false);
});

test('without the reporter, the fixture runs its steps and writes nothing', () => {
  const project = projectWith({ 'a.test.js': evalOf('a') });
  expect(vitest(project, ['--reporter=default'])).toMatchObject({ status: 0, stderr: '' });
  expect(existsSync(join(project, 'trace-reports'))).toBe(false);
});

test('the fixture exports two names, and loads Vitest but no renderer', async () => {
  expect(Object.keys(await import('render-trace-report/vitest')).sort()).toEqual(['test', 'traceFixture']);
  const code = readFileSync(join(ROOT, 'dist/vitest.js'), 'utf8');
  const imports = Array.from(code.matchAll(/(?:from|import\()"([\w:./-]+)"/g), ([, name]) => name);
  expect(new Set(imports.filter((name) => !name.startsWith('node:')))).toEqual(new Set(['vitest']));
  expect(code).not.toMatch(/Content-Security-Policy/i);
});
