import { build } from 'esbuild';
import { createHash } from 'node:crypto';

/** The source of a module that holds what a page inlines; see output/html/assets.ts. */
export async function bundleAssets(styleEntry: string, scriptEntry: string): Promise<string> {
  const [style, script] = await Promise.all([bundle(styleEntry), bundle(scriptEntry)]);
  return `export default ${JSON.stringify({ style, script })};`;
}

async function bundle(entry: string): Promise<{ text: string; hash: string }> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: 'iife',
    target: ['chrome111', 'firefox121', 'safari16.4'],
    loader: { '.svg': 'dataurl' },
    write: false,
  });
  // Grammars and parsers hold this in strings and patterns, where the escape means the same.
  const text = outputFiles[0]!.text.trim().replaceAll('<!--', '\\x3c!--');
  if ((entry.endsWith('.css') ? /<\/style/i : /<\/script/i).test(text))
    throw new Error(`${entry} is not safe to inline.`);
  return { text, hash: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
}
