import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { CHROMIUM } from '../chromium.ts';

export const STEP_ROW = '[role=treeitem]';
export const STORY_LINE = '.passage-line';

// Code for the page is text, because the TypeScript loader would put its helpers into functions.
export const AFTER_PAINT = `new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))`;

/** A browser for each load, so that none finds another's garbage or compiled code. */
export async function inNewBrowser<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    return await use(await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true }));
  } finally {
    await browser.close();
  }
}

/** Milliseconds from the start of navigation to the first painted frame after an element like `selector` is there. */
export async function openUntil(page: Page, file: string, selector: string): Promise<number> {
  await page.addInitScript(`window.usable = new Promise((done) => new MutationObserver((_, observer) => {
    if (!document.querySelector(${JSON.stringify(selector)})) return;
    observer.disconnect();
    done(${AFTER_PAINT});
  }).observe(document, { childList: true, subtree: true }))`);
  await page.goto(pathToFileURL(file).href, { timeout: 0 });
  return page.evaluate<number>('window.usable');
}
