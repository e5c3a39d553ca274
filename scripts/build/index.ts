import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildAssets } from './assets.ts';
import { bundledFiles, bundleForNode, noteAstroInputs } from './bundle.ts';
import { writeLicences } from './licences.ts';
import { writeValidators } from './validators.ts';

// Astro copies an environment variable into its build when the name occurs in a module, as `_` does.
for (const name of Object.keys(process.env)) {
  if (!/^(PATH|HOME|TMPDIR|TEMP|SystemRoot)$/i.test(name)) delete process.env[name];
}
process.env.ASTRO_TELEMETRY_DISABLED = '1';
process.env.NODE_ENV = 'production';

await (await import('astro')).build({ logLevel: 'warn', vite: { plugins: [noteAstroInputs] } });
// After Astro, which empties the folder.
await import('./record-types.ts');
writeValidators();

rmSync('dist', { recursive: true, force: true });
await buildAssets();
await bundleForNode({
  entryPoints: {
    command: 'src/cli/main.ts',
    index: 'src/index.ts',
    'vitest-reporter': 'src/record/vitest/reporter.ts',
  },
  splitting: true,
  external: ['vitest'],
  // Bundled CommonJS expects these two.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url),__filename=import.meta.filename;',
  },
});
// By themselves, so that they share no chunk with the renderer and each loads as one small file.
await bundleForNode({
  entryPoints: {
    record: 'src/record/index.ts',
    vitest: 'src/record/vitest/index.ts',
    'gzip-worker': 'src/output/html/gzip-worker.ts',
  },
  external: ['vitest'],
});
await bundleForNode({
  entryPoints: ['.build/validators/*.cjs'],
  outdir: 'dist/validators',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
});
writeLicences(bundledFiles);

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.types.json'], { stdio: 'inherit' });
