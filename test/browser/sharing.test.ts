import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freeTextOf } from '../../src/report/free-text.ts';
import { describeInBrowser, open } from '../support/browser.ts';
import { jsonOf, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { DEMO } from '../support/traces.ts';

describeInBrowser('Check before sharing', () => {
  test('lists every text, also those that the plain page has no room for', async () => {
    const stored = jsonOf(DEMO);
    const { steps } = stored.runs[0];
    for (let index = 0; index < 1200; index++)
      steps.push({
        id: `x${index}`,
        key: 'tool',
        name: `tool ${index}`,
        kind: 'call',
        status: 'ok',
        evidence: [],
      });
    const input = join(folderWith({ stored: JSON.stringify(stored) }), 'stored');
    const section = (await open(writeHtml(input).path)).getByRole('region', { name: 'Check before sharing' });
    expect(await section.locator('li').count()).toBeLessThan(500);

    for (const { title, texts } of freeTextOf(jsonOf(input))) {
      const group = section.locator('details', {
        hasText: `${title} (${texts.length.toLocaleString('en')})`,
      });
      await group.locator('summary').click();
      if (texts.length > 1200) await group.getByRole('button', { name: 'List more' }).click();
      await expect.poll(() => group.locator('li').allTextContents()).toEqual(texts);
    }
  });

  test('says first that the report holds content', async () => {
    const page = await open(writeHtml(fixture('claude-code', 'rounding-fixed'), '--include-content').path);
    const section = page.getByRole('region', { name: 'Check before sharing' });
    expect(await section.locator('p').first().innerText()).toMatch(/^This report holds content/);
    expect(await section.locator('summary').first().innerText()).toMatch(/^Content/);
  });
});
