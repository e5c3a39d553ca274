import { build, type BuildOptions, type BuildResult } from 'esbuild';
import { isAbsolute } from 'node:path';
import { sharedShapes } from './shared-shapes.ts';

/** Every file that is in some bundle. */
export const bundledFiles = new Set<string>();

export async function bundle(options: BuildOptions): Promise<BuildResult> {
  const result = await build({ ...options, bundle: true, minify: true, metafile: true });
  for (const { inputs } of Object.values(result.metafile.outputs)) {
    for (const [file, { bytesInOutput }] of Object.entries(inputs))
      if (bytesInOutput > 0) bundledFiles.add(file);
  }
  return result;
}

export function bundleForNode(options: BuildOptions): Promise<BuildResult> {
  return bundle({
    outdir: 'dist',
    format: 'esm',
    platform: 'node',
    target: 'node20',
    alias: { '#page': './.build/server/entry.mjs', '#validators': './.build/validators.mjs' },
    plugins: [sharedShapes],
    ...options,
  });
}

/** A Vite plugin. What Astro bundles reaches esbuild without the names of its packages. */
export const noteAstroInputs = {
  name: 'note-astro-inputs',
  renderChunk(_code: string, { modules }: { modules: Record<string, { renderedLength: number }> }): void {
    for (const [file, { renderedLength }] of Object.entries(modules))
      if (renderedLength > 0 && isAbsolute(file)) bundledFiles.add(file);
  },
};
