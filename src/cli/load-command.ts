/*
 * Compiling the command's code takes longer than writing a small report, so the build saves V8's compiled form
 * of it. Node 20 can use that only through `vm.Script`. Any other Node than the build's compiles as usual.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import type { main } from './main.ts';

const BUNDLE = join(import.meta.dirname, 'command.js');
const CACHE = join(
  import.meta.dirname,
  `command-${process.version}-${process.platform}-${process.arch}.cache`,
);

interface LoadedCommand {
  main: typeof main;
  /** Saves all that has been compiled so far. */
  saveCache: () => void;
}

/** The bundle is one function; see scripts/build/command.ts. */
type Bundle = (require: NodeJS.Require, url: string, filename: string) => { main: typeof main };

export function loadCommand(): LoadedCommand {
  const cachedData = existsSync(CACHE) ? readFileSync(CACHE) : undefined;
  const script = new Script(readFileSync(BUNDLE, 'latin1'), { filename: 'command.js', cachedData });
  const { main } = (script.runInThisContext() as Bundle)(
    createRequire(BUNDLE),
    pathToFileURL(BUNDLE).href,
    BUNDLE,
  );
  return { main, saveCache: () => writeFileSync(CACHE, script.createCachedData()) };
}
