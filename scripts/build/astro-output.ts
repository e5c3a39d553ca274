import type { Plugin } from 'esbuild';
import { readFileSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Astro's server build, less what a page rendered without a request does not need; see output/html/astro-entry.ts. */
export const trimAstroOutput: Plugin = {
  name: 'trim-astro-output',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.build[\\/]server[\\/]/ }, ({ path }) => ({ contents: trimmed(path) })),
};

function trimmed(path: string): string {
  // Routes and a random key. The pages and renderers are added to it by the entry.
  if (basename(path).startsWith('manifest_')) return 'export const manifest = {};';
  if (basename(path).startsWith('_image.')) return '';
  return (
    readFileSync(path, 'utf8')
      .replaceAll(pathToFileURL(`.${sep}`).pathname, '/')
      .replaceAll(process.cwd() + sep, '/')
      // No page makes one, and merely naming the class has Node load its whole HTTP client.
      .replaceAll('instanceof Response', 'instanceof NoResponse') + '\nfunction NoResponse() {}'
  );
}
