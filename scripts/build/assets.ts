import { build } from 'esbuild';
import { createHash } from 'node:crypto';

/** The source of `virtual:assets`: what the page inlines, each with its hash for the page's policy. */
export async function bundleAssets(): Promise<string> {
  const [style, script] = await Promise.all([bundle('src/styles/index.css'), bundle('src/viewer/main.tsx')]);
  return `export const style = ${JSON.stringify(style)}, script = ${JSON.stringify(script)};`;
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
  const text = outputFiles[0]!.text.trim();
  if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${entry} is not safe to inline.`);
  return { text, hash: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
}
