#!/usr/bin/env node
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const built = `${import.meta.dirname}/../dist/load-command.cjs`;

if (require('node:fs').existsSync(built)) {
  await require(built).loadCommand().main(process.argv.slice(2));
} else {
  console.error('render-trace-report is not built yet; run "npm run setup" in its folder.');
  process.exitCode = 2;
}
