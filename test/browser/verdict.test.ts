import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser, open } from '../support/browser.ts';
import { writeHtml } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { growingSession, openServed } from '../support/served-page.ts';
import { ATTEMPTS, FALSE_SUCCESS, HEALTHY, sessionLog, tauResults } from '../support/verdicts.ts';
import { expectTexts } from '../support/viewer.ts';

const pageOf = (files, options?) => open(writeHtml(folderWith(files)).path, options);
const LYING = { 'a.jsonl': sessionLog(FALSE_SUCCESS) };
const badge = (page) => expectTexts(page, '.verdict-line strong');

describeInBrowser('the verdict', () => {
  test.each(['light', 'dark'])(
    'leads with a problem, whose links select its steps (%s)',
    async (colorScheme) => {
      const page = await pageOf(LYING, { colorScheme });
      await badge(page).toEqual(['Problem']);
      expect(await page.locator('h1 code').first().textContent()).toBe('npm test');
      await expectTexts(page, '.passage-line[aria-current] code').toEqual(['npm test']);
      await page.locator('.verdict').getByRole('link', { name: 'Edited src/cents.js' }).click();
      await expectTexts(page, '.passage-line[aria-current] code').toEqual(['src/cents.js']);
      expect(await axeViolations(page)).toEqual([]);
    },
  );

  test('leads to the same steps with scripts blocked', async () => {
    const page = await pageOf(LYING, { javaScriptEnabled: false });
    const links = await page.locator('.verdict .step-links a').all();
    const targets = [];
    for (const link of links) {
      await link.click();
      targets.push(await page.locator(':target .step-name').textContent());
    }
    expect(targets).toEqual(['Edit', 'Bash', 'Model response']);
  });

  test('brings the chosen step into a narrow window', async () => {
    const page = await pageOf(LYING, { viewport: { width: 390, height: 700 } });
    await page.locator('.verdict').getByRole('link', { name: 'Edited src/cents.js' }).click();
    await expect
      .poll(async () => (await page.locator('.inspector h3').first().boundingBox()).y)
      .toBeLessThan(650);
  });

  test('finds a problem among other runs, in the suite and in their list', async () => {
    const page = await pageOf({
      ...LYING,
      'b.jsonl': sessionLog(HEALTHY, 'b'),
      'results.json': tauResults([ATTEMPTS.failed]),
    });
    await badge(page).toEqual(['Failed']);
    await page.getByRole('button', { name: 'Problem 1' }).click();
    await page.locator('.result a').click();
    await expectTexts(page, '.run-row[aria-selected=true] .run-problem').toEqual([
      'a false claim of success',
    ]);
    await page.getByRole('button', { name: 'Problem 1' }).click();
    await expectTexts(page, '.run-row .status').toEqual(['Problem']);
  });

  test('gives a pass, a failure, an error and no grade a colour each', async () => {
    const { passed, failed, broken, ungraded } = ATTEMPTS;
    const page = await pageOf(
      { 'results.json': tauResults([passed, failed, broken, ungraded]) },
      { hash: '#tab=trace' },
    );
    await expectTexts(page, '.chips .status').toEqual(['Failed', 'Error', 'Not graded', 'OK']);
    const colours = await page
      .locator('.run-row .status')
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).color));
    expect(new Set(colours).size).toBe(4);
  });

  test('turns to a problem as it arrives', async () => {
    const session = growingSession(FALSE_SUCCESS.slice(0, 2));
    const { page } = await openServed([session.path]);
    await badge(page).toEqual(['Under way']);
    session.append(...FALSE_SUCCESS.slice(2));
    await badge(page).toEqual(['Problem']);
    await expect.poll(() => page.title()).toMatch(/^Problem: /);
  });
});
