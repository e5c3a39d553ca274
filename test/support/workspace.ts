import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { jsonOf } from './command.ts';
import { folderWith, ROOT } from './files.ts';

export const TRACE = '.tmp/context-runtime/debug';

export const tracedWorkspace = (files = {}) =>
  folderWith({ 'package.json': { context: { debug: true } }, ...files });

export const traceText = (cwd) => readFileSync(join(cwd, TRACE, 'events.jsonl'), 'utf8');

export const eventsIn = (cwd) =>
  traceText(cwd)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const reportOn = (cwd) => jsonOf(join(cwd, TRACE));

/** Node's arguments for a program that has a `recorder` from the built package. */
export function recording(code) {
  const entry = JSON.stringify(pathToFileURL(join(ROOT, 'dist', 'record.js')));
  const start = `const recorder = (await import(${entry})).createWorkspaceRecorder();`;
  return ['--input-type=module', '-e', start + code];
}

/** Starts a program. `printed` waits for a text on its stdout. */
export function start(program, args, options) {
  const child = spawn(program, args, options);
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, stdout }));
  const printed = async (text) => {
    while (!stdout.includes(text)) await once(child.stdout, 'data');
    return stdout;
  };
  return { child, ended, printed };
}
