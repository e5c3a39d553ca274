import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { jsonOf, output, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { HOSTILE, withHostileText } from '../support/hostile.ts';
import { DEMO } from '../support/traces.ts';

describeInBrowser('the page', () => {
  test.each(['claude-code/false-success', 'codex/total-fixed', 'agbrowse/composer-not-found'])(
    'opens %s on the verdict that its Markdown has',
    async (story) => {
      const [heading] = output([fixture(story), '--format', 'markdown']).split('\n');
      const page = await open(writeHtml(fixture(story)).path);
      const [standing, headline] = await page.locator('.verdict strong, h1').allInnerTexts();
      expect(`## ${standing}: ${headline}`).toBe(heading.replace(/[`\\]/g, ''));
    },
  );

  test('draws every view of every fixture, with no request or complaint', async () => {
    const { path } = writeHtml(fixture());
    const ids = jsonOf(path).runs.map(({ id }) => id);
    const page = await open(path, { hash: `#${new URLSearchParams({ run: ids[0] })}` });
    await page.locator('.workspace').waitFor();
    const blank = await page.evaluate(async (ids) => {
      const drawn = () => new Promise((done) => setTimeout(done));
      const found = [];
      for (const run of ids) {
        location.hash = new URLSearchParams({ run });
        await drawn();
        for (const tab of document.querySelectorAll('.toolbar [role=tab]')) {
          tab.click();
          await drawn();
          if (document.querySelector('.missing-target') || !document.querySelector('#stage').textContent)
            found.push(`${run} ${tab.textContent}`);
        }
      }
      return found;
    }, ids);
    expect(blank).toEqual([]);
  }, 120_000);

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
    expect(await page.locator('.verdict').innerText()).toContain(HOSTILE);
    expect(await page.locator('.tasks').innerText()).toContain(HOSTILE);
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
