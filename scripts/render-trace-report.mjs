#!/usr/bin/env node
import { existsSync } from 'node:fs';

const built = new URL('../dist/load-command.js', import.meta.url);

if (existsSync(built)) {
  const { loadCommand } = await import(built.href);
  await loadCommand().main(process.argv.slice(2));
} else {
  console.error('render-trace-report is not built yet; run "npm run setup" in its folder.');
  process.exitCode = 2;
}
