import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './command.ts';
import { fixture } from './files.ts';

const TEMPLATE = JSON.parse(readFileSync(fixture('agbrowse/nightly-eval/eval-result.json'), 'utf8'));
const [PASSING, , FAILING] = TEMPLATE.results;

/** An agbrowse eval result. `variants` says of each whether it passes. */
export function evalResult(variants, day = 12) {
  const results = Object.entries(variants).map(([variant, passes]) => ({
    ...(passes ? PASSING : FAILING),
    variant,
  }));
  const ok = results.every(({ status }) => status === 'pass');
  const { traceId, summary, ...rest } = TEMPLATE;
  return {
    ...rest,
    ok,
    status: ok ? 'pass' : 'fail',
    runId: `19c3806f148288${day}`,
    startedAt: `2026-03-${day}T02:00:04.120Z`,
    finishedAt: `2026-03-${day}T02:00:04.332Z`,
    results,
    regressions: [],
  };
}

/** The variables that a real CI job around the tests would otherwise pass on. */
export const NO_CI = { GITHUB_STEP_SUMMARY: '', CI_PROJECT_DIR: '', WORKSPACE: '' };

/** Runs `ci` in `cwd`, into its folder `out` unless the arguments name another. */
export function ci(cwd, args, env = {}) {
  const outDir = args.includes('--out-dir') ? args[args.indexOf('--out-dir') + 1] : 'out';
  const result = run(['ci', '--out-dir', outDir, ...args], { cwd, env: { ...NO_CI, ...env } });
  const names = () => readdirSync(join(cwd, outDir)).sort();
  return {
    ...result,
    names,
    reports: () => names().filter((name) => name.endsWith('.html') && name !== 'index.html'),
    read: (name) => readFileSync(join(cwd, outDir, name), 'utf8'),
  };
}

/** Results of `suite: { test: passes }`, from a day in March. */
export function junit(suites, day = 1) {
  const testOf = ([name, passes]) =>
    `<testcase name="${name}">${passes ? '' : '<failure message="expected 41 to be 42"/>'}</testcase>`;
  const timestamp = new Date(Date.UTC(2026, 2, day, 2)).toISOString();
  const suiteOf = ([name, tests]) =>
    `<testsuite name="${name}" timestamp="${timestamp}">${Object.entries(tests).map(testOf).join('')}</testsuite>`;
  return `<testsuites>${Object.entries(suites).map(suiteOf).join('')}</testsuites>`;
}
