import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const fixture = (...parts) => join(ROOT, 'fixtures', ...parts);

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A folder that is removed after the test. A value that is not text or bytes is written as indented JSON. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'trace-report-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isRaw ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}
