import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, ROOT } from './files.ts';

/** Set to try another version of Vitest. */
const VITEST = process.env.VITEST_PACKAGE ?? join(ROOT, 'node_modules/vitest');

export const configWith = (options = {}, rest = {}) =>
  `export default ${JSON.stringify({
    test: {
      reporters: [
        'default',
        ['junit', { outputFile: 'results.xml' }],
        ['render-trace-report/vitest/reporter', options],
      ],
      ...rest,
    },
  })};`;

/** A project in which the built package and Vitest are installed. */
export function projectWith(files) {
  const project = folderWith({
    'package.json': { type: 'module' },
    'vitest.config.js': configWith(),
    ...files,
  });
  for (const name of ['package.json', 'dist'])
    cpSync(join(ROOT, name), join(project, 'node_modules/render-trace-report', name), { recursive: true });
  symlinkSync(VITEST, join(project, 'node_modules/vitest'));
  symlinkSync(join(ROOT, 'node_modules/playwright-core'), join(project, 'node_modules/playwright-core'));
  return project;
}

export function node(cwd, args, env = {}) {
  const options = { cwd, env: { ...process.env, NO_COLOR: '1', ...env }, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  return { status, stdout, stderr };
}

export const vitest = (cwd, args = [], env = {}) =>
  node(cwd, [join(VITEST, 'vitest.mjs'), 'run', ...args], env);

export const reportIn = (folder) => JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));

export const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(ending))
    .sort();

/** The traces that Vitest printed within the failure whose heading ends with `name`. */
export function tracesPrintedWith(stderr, name) {
  const blocks = stderr.split(/^ FAIL +/m).filter((block) => block.split('\n', 1)[0].endsWith(name));
  const lists = blocks.map((block) => block.match(/❯ trace\n((?: +↳ .*\n)+)/)?.[1] ?? '');
  return [...lists.join('').matchAll(/↳ (.*)/g)].map(([, path]) => path);
}

export const reportsPrinted = (stderr) => stderr.match(/(?<=^render-trace-report: )\S+\.html$/gm) ?? [];
