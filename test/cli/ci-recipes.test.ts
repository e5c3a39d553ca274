import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { folderWith, ROOT } from '../support/files.ts';
import { evalResult, NO_CI } from '../support/nights.ts';

const [GITHUB, GITLAB] = Array.from(
  readFileSync(join(ROOT, 'docs/ci.md'), 'utf8').matchAll(/```yaml\n([^]*?)```/g),
  ([, recipe]) => recipe,
);
const ALWAYS = '${{ !cancelled() }}';

/** Like agbrowse, it prints its result only with --json, and exits 0 when the eval fails. */
const MOCK_EVAL = `#!/usr/bin/env node
if (!process.env.MOCK_RESULT) throw new Error('The eval crashed.');
if (process.argv.includes('--json')) console.log(process.env.MOCK_RESULT);
`;

/** A project with the mock eval as a dependency and the package as a tarball. */
function project() {
  const { scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  // Packed by tar: `npm pack` would rebuild dist/ under the other tests.
  const staging = folderWith({ 'package/package.json': manifest });
  for (const path of ['dist', ...Object.values(manifest.bin)])
    cpSync(join(ROOT, path), join(staging, 'package', path), { recursive: true });
  const cwd = folderWith({
    'package.json': { name: 'shop', devDependencies: { agbrowse: 'file:mock' } },
    'mock/package.json': { name: 'agbrowse', version: '1.0.0', bin: 'eval.js' },
    'mock/eval.js': MOCK_EVAL,
  });
  mkdirSync(join(cwd, 'tools'));
  const tarball = join(cwd, 'tools', `${manifest.name}-${manifest.version}.tgz`);
  execFileSync('tar', ['-czf', tarball, '-C', staging, 'package']);

  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name))),
    ...NO_CI,
    PATH: [join(staging, 'bin'), process.env.PATH].join(delimiter),
    npm_config_prefix: staging,
    npm_config_cache: join(staging, 'npm-cache'),
    npm_config_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  execFileSync('npm', ['install', '--package-lock-only'], { cwd, env });
  return { cwd, env };
}

/** What a runner does with the recipe, given a shell, a cache and a store for artifacts. */
const RUNNERS = {
  GitHub({ shell, restore, save, upload }) {
    let isGreen = true;
    for (const step of parse(GITHUB).jobs.eval.steps) {
      if (!isGreen && step.if !== ALWAYS) continue;
      if (step.run) isGreen = shell(step.run) && isGreen;
      else if (step.uses.startsWith('actions/cache/restore')) restore(step.with.path);
      else if (step.uses.startsWith('actions/cache/save')) save(step.with.path);
      else if (step.uses.startsWith('actions/upload-artifact')) upload(step.with.path);
    }
    return isGreen;
  },
  GitLab({ shell, restore, save, upload }) {
    const { cache, script, artifacts } = parse(GITLAB)['nightly-eval'];
    cache.paths.forEach(restore);
    const isGreen = shell(script.join('\n'));
    if (isGreen || cache.when === 'always') cache.paths.forEach(save);
    if (isGreen || artifacts.when === 'always') [...artifacts.paths, artifacts.reports.junit].forEach(upload);
    return isGreen;
  },
};

describe('the recipes in docs/ci.md', () => {
  it.each(Object.keys(RUNNERS))(
    '%s: a red night, a crash, and a green night',
    { timeout: 180_000 },
    (name) => {
      const { cwd, env } = project();
      const cache = folderWith();
      const copy = (from, to) => (path) =>
        existsSync(join(from, path)) && cpSync(join(from, path), join(to, path), { recursive: true });

      function night(result?) {
        const artifacts = folderWith();
        for (const path of ['eval-output', 'trace-reports'])
          rmSync(join(cwd, path), { recursive: true, force: true });
        const options = { cwd, env: { ...env, MOCK_RESULT: result ? JSON.stringify(result) : '' } };
        const isGreen = RUNNERS[name]({
          shell: (script) => spawnSync('bash', ['-e', '-c', script], options).status === 0,
          restore: copy(cache, cwd),
          save: copy(cwd, cache),
          upload: copy(cwd, artifacts),
        });
        expect(readdirSync(artifacts)).toEqual(['trace-reports']);
        return { isGreen, summary: readFileSync(join(artifacts, 'trace-reports/summary.md'), 'utf8') };
      }

      expect(night(evalResult({ home: true, cart: false }))).toEqual({
        isGreen: false,
        summary: expect.stringContaining('could not resolve composer.fill'),
      });
      expect(night()).toEqual({ isGreen: false, summary: expect.stringContaining('Nothing usable') });
      expect(night(evalResult({ home: true, cart: true }, 14))).toEqual({
        isGreen: true,
        summary: expect.stringContaining('**Fixed:** `web-ai eval chatgpt/cart`'),
      });
    },
  );

  it.skipIf(spawnSync('actionlint', ['-version']).error)('the workflow passes actionlint', () => {
    const path = join(folderWith(), 'nightly.yml');
    writeFileSync(path, GITHUB);
    expect(spawnSync('actionlint', [path], { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
  });
});
