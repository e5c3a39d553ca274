import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { run } from './command.ts';
import { folderWith } from './files.ts';

/** What a call of the built command prints and writes, by the name of the stream or file. */
export function outputsOf(args) {
  const cwd = folderWith();
  const { status, stdout, stderr } = run(args, { cwd });
  expect(stderr).not.toContain('itself failed');
  const files = readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]);
  return { status, stdout, stderr, files: Object.fromEntries(files) };
}
