// Makes the README's pictures from bundled traces and a generated eval.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { writeEvalNight } from './bench/generate/harbor.ts';
import { CHROMIUM } from './chromium.ts';

const EVAL = { tasks: 24, models: ['atlas-large', 'atlas-small', 'borealis-2'], attempts: 3, calls: 8 };
const NIGHTS = 14;
const PICTURES = [
  { name: 'story', trace: 'fixtures/claude-code/false-success', fragment: '', colorScheme: 'light' },
  { name: 'suite', trace: lastOfNights(), fragment: '', colorScheme: 'light' },
] as const;

const browser = await chromium.launch({ executablePath: CHROMIUM });
for (const { name, trace, fragment, colorScheme } of PICTURES) {
  const report = resolve('.build', `${name}.html`);
  command(trace, '-o', report);
  const page = await browser.newPage({
    viewport: { width: 1280, height: name === 'suite' ? 960 : 740 },
    deviceScaleFactor: 1.5,
    colorScheme,
  });
  await page.goto(pathToFileURL(report).href + fragment);
  await page.locator('.workspace, .task-filters').waitFor();
  await page.screenshot({ path: `docs/images/${name}.png` });
}
await browser.close();

function lastOfNights(): string {
  const [jobs, out] = [resolve('.build/jobs'), resolve('.build/nights')];
  rmSync(out, { recursive: true, force: true });
  for (let night = 0; night < NIGHTS; night++) {
    rmSync(jobs, { recursive: true, force: true });
    writeEvalNight(jobs, EVAL, night);
    command('ci', jobs, '--out-dir', out, '--baseline', out);
  }
  return resolve(out, 'report.json');
}

function command(...args: string[]): void {
  execFileSync(process.execPath, ['scripts/render-trace-report.mjs', ...args]);
}
