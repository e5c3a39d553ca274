// Makes the README's pictures from demo.html.
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { CHROMIUM } from './chromium.ts';

const PICTURES = [
  { name: 'replay', fragment: '', colorScheme: 'light' },
  { name: 'timeline', fragment: '#view=tree', colorScheme: 'dark' },
] as const;

const browser = await chromium.launch({ executablePath: CHROMIUM });
for (const { name, fragment, colorScheme } of PICTURES) {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 780 },
    deviceScaleFactor: 1.5,
    colorScheme,
  });
  await page.goto(pathToFileURL('demo.html').href + fragment);
  await page.getByRole('treeitem').first().waitFor();
  await page.screenshot({ path: `docs/images/${name}.png` });
}
await browser.close();
