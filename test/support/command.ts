import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { folderWith, ROOT } from './files.ts';

export const BIN = join(ROOT, 'scripts', 'render-trace-report.mjs');

/** Runs the built command, by default in an empty folder. */
export function run(args, { cwd = folderWith(), env = {}, input = '' } = {}) {
  const options = { cwd, input, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 1e9 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  return { status, stdout, stderr };
}

export function output(args, options?) {
  const result = run(args, options);
  expect(result, result.stderr).toMatchObject({ status: 0 });
  return result.stdout;
}

export const jsonOf = (...args) => JSON.parse(output([...args, '--format', 'json']));

export function writeHtml(...args) {
  const path = join(folderWith(), 'report.html');
  const { status, stdout, stderr } = run([...args, '-o', path]);
  expect(status, stderr).toBe(0);
  return { path, html: readFileSync(path, 'utf8'), stdout, stderr };
}

/** The embedded data, decoded the way an auditor would. */
export function embeddedJson(html) {
  const blocks = [...html.matchAll(/<script type="application\/octet-stream"[^>]*>([^<]*)<\/script>/g)];
  expect(blocks.length).toBeGreaterThan(0);
  return blocks.map(([, base64]) => gunzipSync(Buffer.from(base64, 'base64')).toString());
}

/** Every byte that any output gives away. */
export function everyOutput(...args) {
  const { html, stdout, stderr } = writeHtml(...args);
  const others = [
    [...args, '--format', 'json'],
    ['runs', ...args, '--io'],
  ].map((call) => Object.values(run(call)).join('\n'));
  return [html, ...embeddedJson(html), stdout, stderr, ...others].join('\n');
}
