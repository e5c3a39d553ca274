import { join } from 'node:path';
import { expect } from 'vitest';
import { open } from './browser.ts';
import { folderWith, jsonLines } from './files.ts';
import { htmlOf } from './library.ts';

/** Tests of one file often ask for the same page. */
const pages = new Map();

/** Builds a report and opens it. `input` is a path, records to write to a file, or files by name. */
export async function view(input, options?) {
  const key = JSON.stringify(input);
  if (!pages.has(key)) {
    const path =
      typeof input === 'string'
        ? input
        : folderWith(Array.isArray(input) ? { 'trace.jsonl': jsonLines(input) } : input);
    pages.set(key, await htmlOf(path));
  }
  const page = await open(join(folderWith({ 'report.html': pages.get(key) }), 'report.html'), options);
  await page.locator('.workspace').waitFor();
  return page;
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

/** Waits for the texts of the matching elements. */
export const expectTexts = (page, selector) =>
  expect.poll(async () => (await page.locator(selector).allTextContents()).map(oneLine), { timeout: 10_000 });

/** Waits for the rows of steps, each as "status name". */
export const expectRows = (page, filter = '') =>
  expect.poll(
    () =>
      page
        .locator(`.step-row${filter}`)
        .evaluateAll((rows) =>
          rows.map((row) =>
            [...row.querySelectorAll('.status, .step-name')].map((part) => part.textContent).join(' '),
          ),
        ),
    { timeout: 10_000 },
  );

export const expectSelected = (page) => expectRows(page, '[aria-selected=true]');

export const row = (page, name) =>
  page.getByRole('treeitem').filter({ has: page.locator('.step-name', { hasText: name }) });
