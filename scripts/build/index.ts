import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { bundleAssets } from './assets.ts';
import { trimAstroOutput } from './astro-output.ts';
import { compileValidators } from './validators.ts';

// Astro copies an environment variable into its build when the name occurs in a module, as `_` does.
for (const name of Object.keys(process.env)) {
  if (!/^(PATH|HOME|TMPDIR|TEMP|SystemRoot)$/i.test(name)) delete process.env[name];
}
process.env.ASTRO_TELEMETRY_DISABLED = '1';
process.env.NODE_ENV = 'production';

await (await import('astro')).build({ logLevel: 'warn' });
writeFileSync('.build/validators.mjs', compileValidators());
writeFileSync('.build/assets.mjs', await bundleAssets('src/styles/index.css', 'src/viewer/main.ts'));
writeFileSync('.build/full-assets.mjs', await bundleAssets('src/styles/full.css', 'src/viewer/main-full.ts'));
writeFileSync(
  '.build/live-assets.mjs',
  await bundleAssets('src/styles/live.css', 'src/viewer/main-live.tsx'),
);

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    'vitest-reporter': 'src/vitest/reporter.ts',
    'gzip-worker': 'src/output/html/gzip-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  plugins: [trimAstroOutput],
  alias: {
    '#page': './.build/server/entry.mjs',
    '#validators': './.build/validators.mjs',
    '#assets': './.build/assets.mjs',
    '#live-assets': './.build/live-assets.mjs',
    '#full-assets': './.build/full-assets.mjs',
  },
  // Bundled CommonJS expects these two.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url),__filename=import.meta.filename;',
  },
});

// By themselves, so that they share no chunk with the renderer and each loads as one small file.
await build({
  entryPoints: { record: 'src/record/index.ts', vitest: 'src/vitest/index.ts' },
  external: ['vitest'],
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
});

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.types.json'], { stdio: 'inherit' });
