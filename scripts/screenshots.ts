// Makes the README's pictures from bundled traces.
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { CHROMIUM } from './chromium.ts';

const PICTURES = [
  { name: 'story', trace: 'fixtures/claude-code/false-success', fragment: '', colorScheme: 'light' },
] as const;

const browser = await chromium.launch({ executablePath: CHROMIUM });
for (const { name, trace, fragment, colorScheme } of PICTURES) {
  const report = resolve('.build', `${name}.html`);
  execFileSync(process.execPath, ['scripts/render-trace-report.mjs', trace, '-o', report]);
  const page = await browser.newPage({
    viewport: { width: 1280, height: 740 },
    deviceScaleFactor: 1.5,
    colorScheme,
  });
  await page.goto(pathToFileURL(report).href + fragment);
  await page.locator('.workspace').waitFor();
  await page.screenshot({ path: `docs/images/${name}.png` });
}
await browser.close();
