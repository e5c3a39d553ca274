import { spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './files.ts';

export const RECORD_ENTRY = join(ROOT, 'dist', 'record.js');

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

export const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const bytesIn = (dir) =>
  readdirSync(dir)
    .map((name) => readFileSync(join(dir, name), 'utf8'))
    .join('');

/** Runs `code` in a process of its own, with the built entry as `record`. `blocks` limits the size of its files. */
export function runProgram(code, { cwd, env = {}, blocks = 'unlimited' } = {}) {
  const program = `import * as record from ${JSON.stringify(pathToFileURL(RECORD_ENTRY))};\n${code}`;
  const args = [process.execPath, '--input-type=module', '-e', program];
  const child = spawn('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', ...args], {
    cwd,
    env: { ...process.env, RENDER_TRACE_DIR: '', ...env },
  });
  const result = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (result[name] += chunk));
  return new Promise((resolve) =>
    child.on('close', (status, signal) => resolve({ ...result, status, signal })),
  );
}
