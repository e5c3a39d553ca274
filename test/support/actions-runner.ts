// Runs action.yml as GitHub's runner would, with folders for its cache and its artifacts.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'yaml';
import { folderWith, ROOT } from './files.ts';
import { NO_CI } from './nights.ts';

export const ACTION = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));

let runs = 0;

/** `cache` lasts from one run to the next, newest first. */
export function runAction(cwd, given, { cache = [], job = 'eval' } = {}) {
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? '']);
  const context = {
    inputs: { ...Object.fromEntries(defaults), ...given },
    github: { run_id: ++runs, run_attempt: 1 },
    steps: Object.fromEntries(ACTION.runs.steps.map(({ id }) => [id, { outputs: {} }])),
    cancelled: () => false,
  };
  // But for the hyphens in their names, the action's expressions are JavaScript.
  const fill = (text) =>
    text.replace(
      /\$\{\{(.+?)\}\}/g,
      (_, code) => runInNewContext(code.replace(/\.(\w+-\w+)/g, '["$1"]'), context) || '',
    );
  const filled = (values = {}) =>
    Object.fromEntries(Object.entries(values).map(([name, text]) => [name, fill(text)]));
  const result = { isGreen: true, summary: '', log: '', artifact: folderWith() };

  const actions = {
    'actions/cache/restore': ({ path, 'restore-keys': prefix }) => {
      const entry = cache.find(({ key }) => key.startsWith(prefix));
      if (entry) cpSync(entry.file, join(cwd, path));
    },
    'actions/cache/save': ({ path, key }) => {
      cache.unshift({ key, file: join(folderWith(), 'saved') });
      cpSync(join(cwd, path), cache[0].file);
    },
    'actions/upload-artifact': ({ path }) => {
      for (const file of path.split('\n')) cpSync(join(cwd, file), join(result.artifact, file));
    },
  };

  function shell({ id, run, env }) {
    const files = folderWith({ output: '', summary: '' });
    const { status, stdout, stderr } = spawnSync('bash', ['-e', '-o', 'pipefail', '-c', run], {
      cwd,
      encoding: 'utf8',
      env: {
        ...process.env,
        ...NO_CI,
        GITHUB_ACTION_PATH: ROOT,
        GITHUB_WORKFLOW: 'Evals, nightly',
        GITHUB_JOB: job,
        GITHUB_OUTPUT: join(files, 'output'),
        GITHUB_STEP_SUMMARY: join(files, 'summary'),
        ...filled(env),
      },
    });
    const outputs = readFileSync(join(files, 'output'), 'utf8').matchAll(
      /^([\w-]+)(?:=(.*)|<<END\n([^]*?)\nEND)$/gm,
    );
    context.steps[id] = {
      outcome: status === 0 ? 'success' : 'failure',
      outputs: Object.fromEntries(Array.from(outputs, ([, name, line, lines]) => [name, line ?? lines])),
    };
    result.isGreen &&= status === 0;
    result.summary += readFileSync(join(files, 'summary'), 'utf8');
    result.log += stdout + stderr;
  }

  for (const step of ACTION.runs.steps) {
    if (!result.isGreen && !step.if?.includes('cancelled()')) continue;
    if (step.if && !fill(step.if)) continue;
    if (step.run) shell(step);
    else actions[step.uses.split('@')[0]](filled(step.with));
  }
  return result;
}
