import { accessSync, constants, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FILES } from '../../suite/ci/out-folder.ts';
import { RECORDED_FILE } from '../trace/file.ts';
import { ATTEMPT_FOLDER } from './channel.ts';

export function prepareFolder(outDir: string, traces: string): void {
  mkdirSync(outDir, { recursive: true });
  // A folder with files of the user's is theirs to ignore. A baseline from a CI cache is ours.
  if (readdirSync(outDir).every((name) => name === FILES.data))
    writeFileSync(join(outDir, '.gitignore'), '*\n');
  mkdirSync(traces, { recursive: true });
  for (const folder of [outDir, traces]) accessSync(folder, constants.W_OK);
}

/** Removes what the fixture recorded, except in the `kept` folders. Any other file stays, and so does its folder. */
export function removeTraces(traces: string, kept: ReadonlySet<string>): void {
  for (const entry of readdirSync(traces, { withFileTypes: true })) {
    const folder = join(traces, entry.name);
    if (!entry.isDirectory() || !ATTEMPT_FOLDER.test(entry.name) || kept.has(folder)) continue;
    const names = readdirSync(folder);
    const recorded = names.filter((name) => RECORDED_FILE.test(name));
    for (const name of recorded) rmSync(join(folder, name));
    if (recorded.length === names.length) rmdirSync(folder);
  }
}
