import { cpSync, readFileSync, rmSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contextRecords } from '../../scripts/bench/generate/context.ts';
import { seededRandom } from '../../scripts/bench/random.ts';
import { embeddedJson, output } from '../support/command.ts';
import { folderWith, jsonLines, ROOT } from '../support/files.ts';

test('a page is the same without the second thread and the compiled code', () => {
  const folder = folderWith({ 'events.jsonl': jsonLines([...contextRecords(15_000, seededRandom(1))]) });
  output(['events.jsonl', '-o', 'usual.html'], { cwd: folder });

  const bin = 'scripts/render-trace-report.mjs';
  for (const path of ['package.json', 'dist', bin])
    cpSync(join(ROOT, path), join(folder, path), {
      recursive: true,
      filter: (file) => !file.endsWith('.cache'),
    });
  rmSync(join(folder, 'dist/gzip-worker.js'));
  execFileSync(process.execPath, [bin, 'events.jsonl', '-o', 'bare.html'], { cwd: folder, stdio: 'pipe' });

  const [usual, bare] = ['usual.html', 'bare.html'].map((file) => readFileSync(join(folder, file), 'utf8'));
  expect(embeddedJson(usual).join('').length).toBeGreaterThan(1_200_000);
  expect(bare === usual).toBe(true);
});
