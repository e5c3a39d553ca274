import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { bundleForNode } from './bundle.ts';

const BUNDLE = 'dist/command.js';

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
  // esbuild escapes all but patterns and tagged templates. Pure ASCII is read without decoding.
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(BUNDLE, readFileSync(BUNDLE, 'utf8').replace(/[\x80-\uffff]/g, escape));
  // CommonJS, since importing one of Node's modules also loads all that it would load on demand.
  await bundleForNode({
    entryPoints: { 'load-command': 'src/cli/load-command.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.dirname': '__dirname' },
  });
  // In a process of its own, since V8 refuses a cache that was made under other flags.
  execFileSync(process.execPath, ['scripts/build/warm-up.mjs'], { stdio: 'pipe' });
}
