import axe from 'axe-core';
import { expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { jsonOf, writeHtml } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { SESSION_PROJECT, writeSession } from '../support/session.ts';
import { button, expectTexts } from '../support/viewer.ts';

const FILES = '.in-force-files li';
const AT_START = [
  '~/.claude/CLAUDE.md loaded, not examined',
  'CLAUDE.md loaded at start',
  'CLAUDE.local.md loaded at start',
];

/** Opens the report on the first call of this tool. */
async function openAt(tool, files = {}) {
  const args = [writeSession(), '--instructions', folderWith({ ...SESSION_PROJECT, ...files })];
  const { id } = jsonOf(...args).runs[0].steps.find(
    ({ kind, name }) => kind === 'call' && name.startsWith(tool),
  );
  return open(writeHtml(...args).path, { hash: `#${new URLSearchParams({ view: 'tree', step: id })}` });
}

describeInBrowser('instructions in force', () => {
  test('a tool call leads to the line of the nested file that applied to it, and Back returns', async () => {
    const page = await openAt('Edit');
    await expectTexts(page, FILES).toEqual([...AT_START, 'api/CLAUDE.md loaded later']);
    await button(page, 'api/CLAUDE.md').click();
    await expectTexts(page, '.source-line[aria-current] code').toEqual(['Prices are integers in cents.']);
    await expectTexts(page, '.inspector .verdict-box .status').toEqual(['Loaded during the session']);
    await page.goBack();
    await expectTexts(page, FILES).toHaveLength(4);
  });

  test('a step leads to the line that forbids it, and that line to the step', async () => {
    const page = await openAt('Edit', { 'AGENTS.md': '# Rules\n\nNever edit `api/cart.js`.\n' });
    await button(page, 'AGENTS.md:3').last().click();
    await expectTexts(page, '.source-line[aria-current] code').toEqual(['Never edit `api/cart.js`.']);
    await page.locator('.breach .step-link').click();
    await expectTexts(page, '.in-force .breach').toEqual([
      'This step edited api/cart.js, which AGENTS.md:3 forbids. This rule had not reached the model: its file was not loaded.',
    ]);
  });

  test('before the load, the rule applies but had not reached the model', async () => {
    const page = await openAt('Read');
    await expectTexts(page, FILES).toEqual([
      ...AT_START,
      'api/CLAUDE.md applies, but had not reached the model arrives later',
    ]);
    await page.evaluate(axe.source);
    expect(
      await page.evaluate(async () =>
        (await globalThis.axe.run('.inspector')).violations.map(({ id }) => id),
      ),
    ).toEqual([]);
    await button(page, 'arrives later').click();
    await expectTexts(page, FILES).toEqual([...AT_START, 'api/CLAUDE.md loaded later']);
  });

  test("a subagent has its own loads, and not its parent's", async () => {
    const page = await openAt('Write');
    await expectTexts(page, FILES).toEqual([
      ...AT_START,
      'web/CLAUDE.md loaded later',
      'api/CLAUDE.md applies, but had not reached the model',
    ]);
  });

  test('the debugger opens on the session, and predicts without it', async () => {
    const page = await openAt('Edit');
    await page.getByRole('tab', { name: 'Instructions' }).click();
    await expectTexts(page, '.sent .entry-head .path').toEqual([
      'CLAUDE.md',
      'CLAUDE.local.md',
      'api/CLAUDE.md',
    ]);
    await expectTexts(page, '.sent .entry-head .provenance').toEqual(['observed', 'observed', 'observed']);
    await page.getByRole('combobox', { name: 'Session' }).selectOption('');
    await expectTexts(page, '.sent .entry-head .path').toEqual(['CLAUDE.md', 'CLAUDE.local.md']);
  });
});
