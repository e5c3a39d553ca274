import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeEvalNight } from '../../scripts/bench/generate/harbor.ts';
import { axeViolations, describeInBrowser, open } from '../support/browser.ts';
import { output } from '../support/command.ts';
import { expectTexts } from '../support/viewer.ts';

const ROWS = '.tasks > .scrolls tbody th';

describeInBrowser('the suite view', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'trace-report-'));
  const path = join(cwd, 'suite.html');
  beforeAll(() => {
    writeEvalNight(
      join(cwd, 'jobs'),
      { tasks: 12, models: ['big', 'small', 'tiny'], attempts: 3, calls: 6 },
      0,
    );
    output(['jobs', '-o', path], { cwd });
  }, 60_000);
  afterAll(() => rmSync(cwd, { recursive: true }));

  test('reads without scripts', async () => {
    const page = await open(path, { javaScriptEnabled: false });
    expect(await page.locator('h1').innerText()).toMatch(
      /^coder big passed \d+% and coder small \d+%, the best of 3 variants\.$/,
    );
    await expectTexts(page, '.variants tbody th').toEqual(['coder big', 'coder small', 'coder tiny']);
    await expectTexts(page, ROWS).toHaveLength(12);
    await page.locator('.verdict .remark a').click();
    expect(await page.locator(':target').isVisible()).toBe(true);
  });

  test('leads from a pattern to its cells, from a cell to its cause, and back', async () => {
    const page = await open(path);
    await page.locator('.patterns').getByRole('link', { name: 'Loop' }).click();
    await expectTexts(page, '#tasks').toEqual([expect.stringMatching(/\d+ of 12/)]);
    const rows = await page.locator(ROWS).allInnerTexts();
    await page.locator('.cell', { hasText: 'Loop' }).first().locator('.score').click();
    await page.locator('.workspace').waitFor();
    expect(await page.locator('.verdict:visible').innerText()).toMatch(/Problem:.*pytest/s);
    expect(await page.locator('.story-verdict').count()).toBe(0);
    await page.getByRole('link', { name: 'All tasks' }).click();
    await expectTexts(page, ROWS).toEqual(rows);
  });

  test('searches, sorts and filters', async () => {
    const page = await open(path);
    await page.getByLabel('Sort the tasks').selectOption('By name');
    await page.getByRole('searchbox').fill('fix-');
    await expectTexts(page, ROWS).toEqual(['fix-checkout-total', 'fix-refund-flow']);
    await page.getByRole('searchbox').fill('');
    const chip = page.getByRole('button', { name: 'Variants disagree' });
    await chip.click();
    await expectTexts(page, ROWS).toHaveLength(Number(await chip.locator('small').innerText()));
  });

  test.each([
    ['light', 1440],
    ['dark', 390],
  ])(
    'shows any two runs side by side, and is accessible in %s at %i pixels',
    { timeout: 90_000 },
    async (colorScheme, width) => {
      const page = await open(path, {
        hash: '#show=disagree',
        colorScheme,
        viewport: { width, height: 800 },
      });
      await page.locator('.task-filters').waitFor();
      expect(await axeViolations(page)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);

      await page.locator(`${ROWS} a`).first().click();
      const sides = 'dialog .pair > .sides > thead th';
      await expectTexts(page, sides).toEqual([
        expect.stringContaining('OK'),
        expect.stringMatching(/Failed|Problem/),
      ]);
      await page.getByLabel('big, attempt 2 on the left').check();
      await page.getByLabel('tiny, attempt 3 on the right').check();
      await expectTexts(page, sides).toEqual([
        expect.stringContaining('big, attempt 2'),
        expect.stringContaining('tiny, attempt 3'),
      ]);
      expect(await axeViolations(page)).toEqual([]);
      await page.keyboard.press('Escape');
      await expectTexts(page, 'dialog').toEqual([]);
    },
  );
});
