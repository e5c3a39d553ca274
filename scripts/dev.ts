// Serves a report whose viewer and styles are rebuilt, and the page reloaded, whenever their source changes.
import { context } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { FOR_BROWSERS, ENTRIES } from './build/assets.ts';

const FOLDER = '.build/dev';
const RELOAD = `<script>new EventSource('/esbuild').addEventListener('change', () => location.reload())</script>`;

const named = process.argv.slice(2);
const inputs = named.length > 0 ? named : ['fixtures/claude-code/false-success'];
const report = execFileSync(process.execPath, ['scripts/render-trace-report.mjs', ...inputs, '-o', '-'], {
  encoding: 'utf8',
  maxBuffer: Infinity,
});

mkdirSync(FOLDER, { recursive: true });
writeFileSync(
  `${FOLDER}/index.html`,
  report
    .replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, '')
    .replace(/<style>.*?<\/style>/s, `<link rel="stylesheet" href="style.css">${RELOAD}`)
    .replace(/(?<=<\/footer>\s*)<script>.*?<\/script>/s, '<script src="viewer.js"></script>'),
);

const bundler = await context({
  ...FOR_BROWSERS,
  entryPoints: { style: ENTRIES['full.css'], viewer: ENTRIES['full.js'] },
  outdir: FOLDER,
  bundle: true,
  sourcemap: true,
  logLevel: 'info',
});
await bundler.watch();
await bundler.serve({ host: '127.0.0.1', servedir: FOLDER });
