#!/usr/bin/env node
import { existsSync } from 'node:fs';

const built = new URL('../dist/command.js', import.meta.url);

if (existsSync(built)) {
  await (await import(built)).main(process.argv.slice(2));
} else {
  console.error('render-trace-report is not built yet; run "npm run setup" in its folder.');
  process.exitCode = 2;
}
