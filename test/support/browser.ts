import axe from 'axe-core';
import { pathToFileURL } from 'node:url';
import { chromium, firefox } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished, TestRunner } from 'vitest';
import { CHROMIUM } from '../../scripts/chromium.ts';

/** With the path of a stock Firefox, the tests run there. */
const FIREFOX = process.env.FIREFOX_PATH;
/** What Playwright cannot set in it. */
const CHROMIUM_OPTIONS = ['javaScriptEnabled', 'permissions', 'reducedMotion'];

/** Headless Chromium's scroll bars take no room either. */
const OVERLAY_SCROLLBARS = { 'ui.useOverlayScrollbars': 1 };

export const describeInBrowser = describe.skipIf(!CHROMIUM && !FIREFOX);

export const skipInFirefox = (reason) => TestRunner.getCurrentTest().context.skip(!!FIREFOX, reason);

let browser;
afterAll(() => browser?.close());

/**
 * Opens a report from disk, or a served page. The test fails on a console error that is not `expected`, a policy
 * violation or any request but for `linked`.
 */
export async function open(path, { hash = '', linked = [], expected = undefined, ...options } = {}) {
  if (CHROMIUM_OPTIONS.some((name) => name in options)) skipInFirefox('an option for Chromium');
  browser ??= await (FIREFOX
    ? firefox.launch({
        channel: 'moz-firefox',
        executablePath: FIREFOX,
        firefoxUserPrefs: OVERLAY_SCROLLBARS,
      })
    : chromium.launch({ executablePath: CHROMIUM }));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(15_000);
  const url = path.startsWith('http:') ? path : pathToFileURL(path).href;
  const allowed = [url, ...linked.map((each) => pathToFileURL(each).href)];
  const complaints = [];
  page.on('request', (request) => {
    if (![...allowed, 'data:'].some((start) => request.url().startsWith(start)))
      complaints.push(request.url());
  });
  page.on(
    'console',
    (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()),
  );
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('dialog', (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  onTestFinished(async () => {
    await page.close();
    expect(complaints.filter((text) => !expected?.test(text))).toEqual([]);
  });
  await page.goto(url + hash);
  return page;
}

export async function axeViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ preload: false, resultTypes: ['violations'] }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
  );
}
