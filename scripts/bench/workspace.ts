import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const BIN = 'scripts/render-trace-report.mjs';

const folder = mkdtempSync(join(tmpdir(), 'trace-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export function scratchPath(name: string): string {
  return join(folder, name);
}

export function writeRecords(name: string, records: Iterable<object>): string {
  const path = scratchPath(name);
  const descriptor = openSync(path, 'w');
  for (const record of records) writeSync(descriptor, `${JSON.stringify(record)}\n`);
  closeSync(descriptor);
  return path;
}
