import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { runAction } from '../support/actions-runner.ts';
import { BIN } from '../support/command.ts';
import { fixture, folderWith, ROOT } from '../support/files.ts';
import { evalResult, NO_CI } from '../support/nights.ts';

const MANUAL = readFileSync(join(ROOT, 'docs/ci.md'), 'utf8');
const [GITHUB, GITLAB] = Array.from(MANUAL.matchAll(/```yaml\n([^]*?)```/g), ([, recipe]) => parse(recipe));

/** Runs a script with stand-ins for some programs. Installing the package has tests of its own. */
function shell(script, cwd, programs) {
  const bin = folderWith(
    Object.fromEntries(Object.entries(programs).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])),
  );
  for (const name of readdirSync(bin)) chmodSync(join(bin, name), 0o755);
  const env = { ...process.env, ...NO_CI, PATH: [bin, process.env.PATH].join(delimiter) };
  return spawnSync('bash', ['-e', '-c', script], { cwd, env }).status === 0;
}

test('GitHub: the action reads what `claude -p` printed', () => {
  const [, agent, report] = GITHUB.jobs.eval.steps;
  const folder = fixture('claude-code-stream', 'total-fixed');
  const cwd = folderWith({ 'task.md': 'Mend the total.' });
  expect(shell(agent.run, cwd, { claude: `cat '${join(folder, readdirSync(folder)[0])}'` })).toBe(true);
  expect(runAction(cwd, report.with)).toMatchObject({
    isGreen: true,
    summary: expect.stringContaining('OK: 1 run'),
  });
});

test('GitLab: a red night, a crash, and a green night', () => {
  const { cache, script, artifacts } = GITLAB['nightly-eval'];
  const cached = folderWith();
  const copy = (paths, from, to) =>
    paths.forEach(
      (path) => existsSync(join(from, path)) && cpSync(join(from, path), join(to, path), { recursive: true }),
    );

  function night(result?) {
    const [cwd, uploaded] = [folderWith(result && { 'printed.json': result }), folderWith()];
    copy(cache.paths, cached, cwd);
    // Like agbrowse, it exits 0 when the eval fails.
    const programs = { npm: '', npx: 'cat printed.json', 'render-trace-report': `exec node '${BIN}' "$@"` };
    const isGreen = shell(script.join('\n'), cwd, programs);
    if (isGreen || cache.when === 'always') copy(cache.paths, cwd, cached);
    if (isGreen || artifacts.when === 'always') copy(artifacts.paths, cwd, uploaded);
    expect(existsSync(join(uploaded, artifacts.reports.junit))).toBe(true);
    return { isGreen, summary: readFileSync(join(uploaded, 'trace-reports/summary.md'), 'utf8') };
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
});
