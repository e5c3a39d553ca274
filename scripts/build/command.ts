import { execFileSync } from 'node:child_process';
import { bundleForNode } from './bundle.ts';

/** One script and its compiled form, which src/cli/load-command.ts loads. */
export async function buildCommand(): Promise<void> {
  await bundleForNode({
    entryPoints: { command: 'src/cli/main.ts' },
    format: 'iife',
    globalName: 'command',
    banner: { js: '(function(require,__url,__filename){"use strict";' },
    footer: { js: 'return command})' },
    define: { 'import.meta.url': '__url' },
    supported: { 'dynamic-import': false },
  });
  // In a process of its own, since V8 refuses a cache that was made under other flags.
  execFileSync(process.execPath, ['scripts/build/warm-up.mjs'], { stdio: 'pipe' });
}
