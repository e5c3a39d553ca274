#!/usr/bin/env node
import { existsSync } from 'node:fs';

const built = new URL('../dist/cli.js', import.meta.url);

if (existsSync(built)) {
  await import(built.href);
} else {
  console.error('render-trace-report is not built yet; run "npm run setup" in its folder.');
  process.exitCode = 2;
}
