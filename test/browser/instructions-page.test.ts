import { expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { DEMO } from '../support/traces.ts';
import { button, expectTexts } from '../support/viewer.ts';

const project = () =>
  folderWith({
    'CLAUDE.md':
      '# Rules\n\nUse **tabs** ![pixel](https://example.org/p.png) <img src=x onerror=alert(1)> [go](javascript:alert(1))\n\n@gone.md\n',
    'AGENTS.md': 'Use spaces.\n',
  });

describeInBrowser('a report with instructions', () => {
  test('shows the effective stack and the diagnostics without scripts', async () => {
    const page = await open(writeHtml('--instructions', project(), '--agent', 'claude').path, {
      javaScriptEnabled: false,
    });
    expect(await page.locator('main').innerText()).toMatch(
      /Claude Code gets 1 file[^]*1\. Sent\s+CLAUDE\.md[^]*Not sent\s+AGENTS\.md[^]*CLAUDE\.md:5.*gone\.md/,
    );
  });

  test('has a tab for the trace and one for the instructions, which a run leads to', async () => {
    const page = await open(writeHtml(DEMO, '--instructions', project()).path);
    await expectTexts(page, '.report-tabs [aria-selected=true]').toEqual(['Trace']);
    await button(page, 'Debug instructions').click();
    await expectTexts(page, '.report-tabs [aria-selected=true]').toEqual(['Instructions']);
    expect(await page.locator('#part').innerText()).toContain('CLAUDE.md');
    await page.goBack();
    await button(page, 'Play').waitFor();
  });

  test('leads from its first error to the diagnostics, and has a digit for each mode', async () => {
    const page = await open(writeHtml('--instructions', project()).path);
    await page.getByRole('link', { name: 'See the diagnostics' }).click();
    await expectTexts(page, '.finding .path').toContain('CLAUDE.md:5');
    await page.keyboard.press('4');
    await expectTexts(page, '.mode-tabs [aria-selected=true]').toEqual(['Graph']);
    await page.keyboard.press('?');
    await page.getByRole('dialog').getByText('Choose a mode').waitFor();
  });

  test.each(['trace', 'instructions'])(
    'keeps the whole inspector of the %s on a small first screen',
    async (tab) => {
      const { path } = writeHtml(fixture('governed'), '--instructions', project());
      const page = await open(path, { hash: `#tab=${tab}`, viewport: { width: 1000, height: 800 } });
      const { y, height } = await page.locator('.inspector').boundingBox();
      expect(y + height).toBeLessThanOrEqual(800);
    },
  );

  test('renders Markdown with images, tags and links as text, and highlights the source', async () => {
    const page = await open(writeHtml('--instructions', project()).path, {
      hash: '#mode=source&file=CLAUDE.md&line=3',
    });
    await expectTexts(page, '.markdown strong').toEqual(['tabs']);
    await expectTexts(page, '.markdown .as-written').toEqual([
      '![pixel](https://example.org/p.png)',
      '<img src=x onerror=alert(1)>',
    ]);
    expect(await page.locator('#viewer img, #viewer a[href^=javascript]').count()).toBe(0);
    await page.locator('#viewer span[style*="--code-"]').first().waitFor();
  });
});
