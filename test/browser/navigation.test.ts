import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser, open } from '../support/browser.ts';
import { writeHtml } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { edit, failingTests, read, session, shell, turn } from '../support/story.ts';
import { deployment } from '../support/traces.ts';
import { button, expectRows, expectSelected, expectTexts, row, view } from '../support/viewer.ts';

const LINES = '.story .passage-line';
const FAILED_CHECK = 'Ran npm test 1 of 3 tests failed';
const SESSION = session([
  turn('Mend it.', [read('lib/gone.js'), read('lib/cart.js'), failingTests(), edit('lib/cart.js')]),
  turn('Again.', [shell('npm run dev'), edit('lib/tax.js'), failingTests()]),
]);

describeInBrowser('failures', () => {
  test('are listed alone in the story and in the tree, and a search keeps to them', async () => {
    const page = await view(SESSION);
    await button(page, 'Failed only').click();
    await expectTexts(page, LINES).toEqual([FAILED_CHECK, FAILED_CHECK]);
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('2');
    await expectRows(page).toEqual(['OK Turn 1', 'Failed Bash', 'OK Turn 2', 'Failed Bash']);
    await page.getByRole('searchbox').fill('npm');
    await page.reload();
    await expectTexts(page, '.search [role=status]').toEqual([expect.stringMatching(/2 hits$/)]);
    await page.locator('body').press('o');
    await expectTexts(page, '.search [role=status]').toEqual([expect.stringMatching(/3 hits$/)]);
  });

  test('are listed by a click on their count, and walked by key from the last one', async () => {
    const page = await view(deployment());
    await button(page, '2 failed').click();
    await expectRows(page).toEqual(['OK prepare', 'Failed fetch', 'Failed deploy']);
    for (const [key, selected] of [
      ['f', 'Failed fetch'],
      ['f', 'Failed deploy'],
      ['F', 'Failed fetch'],
    ]) {
      await page.keyboard.press(key);
      await expectSelected(page).toEqual([selected]);
    }
  });

  test('that the plain page leaves out are counted', async () => {
    const turns = Array.from({ length: 40 }, () => turn('Go.', [failingTests()]));
    const page = await open(writeHtml(folderWith(session(turns))).path, { javaScriptEnabled: false });
    const counts = (await page.locator('.steps .absent').allTextContents()).map(
      (text) => /(\d+) of them failed/.exec(text)?.[1] ?? 0,
    );
    const shown = await page.locator('.steps .step-line .is-failed').count();
    expect(shown).toBeLessThan(40);
    expect(counts.reduce((sum, count) => sum + Number(count), shown)).toBe(40);
  });
});

describeInBrowser('a search', () => {
  test('finds each line of the story and each row of the tree by its own text', async () => {
    const page = await view(SESSION);
    await page.keyboard.press('e');
    await expectTexts(page, LINES).toContain('Read lib/gone.js');
    const lines = await page
      .locator(LINES)
      .evaluateAll((all) =>
        all.map((line) => line.textContent.replace(line.querySelector('small')?.textContent, '')),
      );
    await page.getByRole('searchbox').fill('Edited lib/tax.js');
    await expectTexts(page, LINES).toEqual(['Edited lib/tax.js +1 −1']);
    for (const text of [
      ...lines.filter((line) => !line.includes('2 files')),
      'Read 2 files in lib',
      'Bash npm run',
      'OK Read lib/gone.js',
    ]) {
      await page.getByRole('searchbox').fill(text);
      expect(await page.locator(LINES).count(), text).toBeGreaterThan(0);
    }
    await page.getByRole('searchbox').fill('nowhere');
    await expectTexts(page, '.story .empty').toEqual(['No step of this run matches.']);
  });
});

describeInBrowser('a link', () => {
  test('to a heading keeps the address and the selection', async () => {
    const page = await view(deployment());
    await row(page, 'pack').click();
    const address = await page.evaluate('location.hash');
    await page.getByRole('link', { name: /No loss detected/ }).click();
    await expectTexts(page, '#completeness:focus').toHaveLength(1);
    expect(await page.evaluate('[location.hash, scrollY > 0]')).toEqual([address, true]);
  });

  test.each([
    ['step', '#step=gone'],
    ['run', '#run=gone&step=pack'],
  ])('to an unknown %s says so, until something is chosen', async (kind, hash) => {
    const page = await view(deployment(), { hash });
    await expectTexts(page, '.missing-target').toEqual([
      expect.stringContaining(`names a ${kind} that this report does not hold`),
    ]);
    await row(page, 'upload').click();
    await expectTexts(page, '.missing-target').toEqual([]);
  });
});

describeInBrowser('a narrow window', () => {
  test.each([
    ['story', LINES],
    ['tree', '.step-row'],
  ])('shows the evidence of a row tapped in the %s', async (name, rows) => {
    const page = await view(SESSION, { hash: `#view=${name}`, viewport: { width: 390, height: 640 } });
    await page.locator(rows).first().click();
    await expectTexts(page, '.inspector h3 .step-name').toEqual(['Turn 1']);
    const bottomOfRow = () =>
      page
        .locator(rows)
        .first()
        .boundingBox()
        .then(({ y, height }) => y + height);
    await expect
      .poll(async () => (await page.locator('.inspector').boundingBox()).y - (await bottomOfRow()))
      .toBeGreaterThan(0);
    const { y, height } = await page.locator('.inspector h3').boundingBox();
    expect(y).toBeGreaterThan(0);
    expect(y + height).toBeLessThan(640);
    await button(page, 'Close inspector').click();
    await expectTexts(page, '.inspector').toEqual([]);
  });

  test('of 320 pixels does not scroll sideways in any view', async () => {
    const page = await view(SESSION, { viewport: { width: 320, height: 640 } });
    for (const tab of await page.getByRole('tab').all()) {
      await tab.click();
      expect(
        await page.evaluate('document.documentElement.scrollWidth - document.documentElement.clientWidth'),
      ).toBe(0);
    }
  });
});
