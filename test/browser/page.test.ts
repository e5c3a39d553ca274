import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { jsonOf, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { HOSTILE, withHostileText } from '../support/hostile.ts';
import { DEMO, STORIES } from '../support/traces.ts';

describeInBrowser('the page', () => {
  test.each(STORIES)('opens %s on its verdict, with no request or complaint', async (story) => {
    const { diagnosis, outcome } = jsonOf(fixture(story));
    const page = await open(writeHtml(fixture(story)).path);
    expect((await page.locator('.verdict strong').innerText()).toLowerCase()).toBe(outcome);
    expect(await page.locator('h1').innerText()).toContain(diagnosis?.headline ?? 'ended OK');
  });

  test('tells the story in order with scripts and styles blocked', async () => {
    const bare = writeHtml(DEMO).html.replace(/<style>.*?<\/style>/s, '');
    const page = await open(join(folderWith({ 'bare.html': bare }), 'bare.html'), {
      javaScriptEnabled: false,
    });
    const { diagnosis, runs } = jsonOf(DEMO);
    expect(await page.locator('h1, h2').allInnerTexts()).toEqual([
      diagnosis.headline,
      'Where it broke',
      'Completeness',
      'Steps',
      'Check before sharing',
      'How to read this',
    ]);
    expect(await page.locator('.diagnosis').innerText()).toContain(runs[0].diagnosis.message);
    expect(await page.locator('.steps .step-name').allInnerTexts()).toEqual(
      runs[0].steps.map(({ name }) => name),
    );
  });

  test.each([true, false])('keeps markup in any field as text (scripts: %s)', async (javaScriptEnabled) => {
    const stories = [DEMO, fixture('agbrowse'), fixture('governed')];
    const stored = withHostileText(jsonOf(...stories));
    const page = await open(writeHtml(join(folderWith({ stored }), 'stored')).path, { javaScriptEnabled });
    expect(await page.locator('h1').innerText()).toContain(HOSTILE);
    expect(await page.title()).toContain(HOSTILE);
    expect(await page.locator('img').count()).toBe(0);
  });

  test('fits a narrow window', async () => {
    const page = await open(writeHtml(DEMO).path, {
      viewport: { width: 375, height: 700 },
      javaScriptEnabled: false,
    });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  });
});
