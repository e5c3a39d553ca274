import type { BuildOptions } from 'esbuild';
import { mkdirSync, writeFileSync } from 'node:fs';
import { bundle } from './bundle.ts';

export const ENTRIES = {
  'basic.css': 'src/styles/index.css',
  'basic.js': 'src/viewer/main.ts',
  'graph.css': 'src/styles/index.css',
  'graph.js': 'src/viewer/main-graph.ts',
  'suite.css': 'src/styles/with-suite.css',
  'suite.js': 'src/viewer/main-suite.ts',
  'full.css': 'src/styles/full.css',
  'full.js': 'src/viewer/main-full.ts',
  'live.css': 'src/styles/live.css',
  'live.js': 'src/viewer/main-live.tsx',
};

export const FOR_BROWSERS: BuildOptions = {
  format: 'iife',
  target: ['chrome111', 'firefox121', 'safari16.4'],
  loader: { '.svg': 'dataurl' },
};

/** What a page inlines; see output/html/assets.ts. */
export async function buildAssets(): Promise<void> {
  mkdirSync('dist/assets', { recursive: true });
  for (const [file, entry] of Object.entries(ENTRIES))
    writeFileSync(`dist/assets/${file}`, await inlinable(entry));
}

async function inlinable(entry: string): Promise<string> {
  const { outputFiles } = await bundle({
    entryPoints: [entry],
    ...FOR_BROWSERS,
    write: false,
  });
  // Grammars and parsers hold this in strings and patterns, where the escape means the same.
  const text = outputFiles![0]!.text.trim().replaceAll('<!--', '\\x3c!--');
  if ((entry.endsWith('.css') ? /<\/style/i : /<\/script/i).test(text))
    throw new Error(`${entry} is not safe to inline.`);
  return text;
}
