import { realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser } from '../support/browser.ts';
import { folderWith } from '../support/files.ts';
import { expectLink, growingSession, NO_SERVER, openServed, turnOf } from '../support/served-page.ts';
import { projectWith } from '../support/project.ts';
import { button, expectTexts } from '../support/viewer.ts';

const RULES = '# Project\n\nRun the linter.\n';
const SELECTED_LINE = '.source-line[aria-current] code';

async function openProject(files, hash, paths = []) {
  const { root, home } = projectWith(files, { at: 'my work #1' });
  const served = await openServed([...paths, '--instructions', root], {
    hash,
    env: { HOME: home },
    expected: NO_SERVER,
  });
  return { ...served, root, home };
}

describeInBrowser('the served debugger', () => {
  test('an edit changes the stack, and keeps the selected text and what is being typed', async () => {
    const files = { 'CLAUDE.md': RULES, 'docs/style.md': 'Use tabs.\n' };
    const { page, root } = await openProject(files, '#mode=source&file=CLAUDE.md&line=3');
    await expectTexts(page, 'h1').toEqual([expect.stringContaining('gets 1 file,')]);
    await page.getByLabel('Target path').pressSequentially('src/ha');

    writeFileSync(join(root, 'CLAUDE.md'), RULES.replace('\n\n', '\n\n@docs/style.md\n\n'));
    await expectTexts(page, 'h1').toEqual([expect.stringContaining('gets 2 files,')]);
    await expectTexts(page, SELECTED_LINE).toEqual(['Run the linter.']);
    await page.keyboard.type('lf');
    expect(await page.getByLabel('Target path').inputValue()).toBe('src/half');
    expect(await page.getByRole('link', { name: 'Open line 5 in editor' }).getAttribute('href')).toBe(
      `vscode://file${realpathSync(root).replace('my work #1', 'my%20work%20%231')}/CLAUDE.md:5`,
    );
    expect(await axeViolations(page)).toEqual([]);
  });

  test.each([{}, { 'AGENTS.md': RULES }])(
    'a deleted file is said to be gone, and is selected again when it returns (%#)',
    async (others) => {
      const { page, root } = await openProject(
        { 'CLAUDE.md': RULES, ...others },
        '#mode=source&file=CLAUDE.md&line=3',
      );
      rmSync(join(root, 'CLAUDE.md'));
      await expectTexts(page, '.missing-file').toEqual([expect.stringContaining('CLAUDE.md is gone')]);
      writeFileSync(join(root, 'CLAUDE.md'), RULES);
      await button(page, 'Refresh').click();
      await expectTexts(page, SELECTED_LINE).toEqual(['Run the linter.']);
    },
  );

  test('shows personal text with a warning, and is out of date without its server', async () => {
    const files = { 'CLAUDE.md': RULES, '~/.claude/CLAUDE.md': 'Call me teapot.\n' };
    const { page, server, home } = await openProject(files, '#mode=source&file=~/.claude/CLAUDE.md&line=1');
    await expectTexts(page, SELECTED_LINE).toEqual(['Call me teapot.']);
    expect(await page.locator('.editor-link').getAttribute('href')).toBe(
      `vscode://file${home}/.claude/CLAUDE.md:1`,
    );
    await expectTexts(page, '#sharing + .card').toEqual([expect.stringContaining('Share the saved report')]);
    await expectTexts(page, '.out-of-date').toEqual([]);
    await server.stop();
    await expectLink(page).toEqual(['The server is gone']);
    await expectTexts(page, '.out-of-date').toEqual(['Out of date: the server is gone']);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('the first run comes into sight if the reader has touched nothing', async () => {
    const folder = folderWith();
    const { page } = await openProject({ 'CLAUDE.md': RULES }, '', [folder]);
    await expectTexts(page, '.verdict.is-pending strong').toEqual(['No runs']);
    await expectTexts(page, '.live-bar li').toEqual(['Waiting for the first run.']);
    growingSession(turnOf('Tool', 1), { folder });
    await expectTexts(page, '.passage-line').toContain('Called Tool0');
    await expectTexts(page, '.live-bar li').toEqual([]);
  });

  test('the first run does not take the keyboard from a field', async () => {
    const folder = folderWith();
    const { page } = await openProject({ 'CLAUDE.md': RULES }, '', [folder]);
    await page.getByLabel('Target path').focus();
    growingSession(turnOf('Tool', 1), { folder });
    await expectTexts(page, '.verdict strong').toEqual(['Under way']);
    await page.keyboard.type('src');
    expect(await page.getByLabel('Target path').inputValue()).toBe('src');
  });

  test('is marked out of date from an edit until it has been read', async () => {
    const { page, root } = await openProject({ 'CLAUDE.md': RULES }, '#mode=source&file=CLAUDE.md&line=3');
    // The mark can be gone before anyone looks, so the page keeps each one that it draws.
    await page.evaluate(() => {
      window.marks = new Set();
      new MutationObserver(() =>
        window.marks.add(document.querySelector('.out-of-date')?.textContent),
      ).observe(document.body, { childList: true, subtree: true });
    });
    // A page skips states that pass while it rests, so one edit may not be enough.
    let edits = 0;
    await expect
      .poll(
        () => {
          writeFileSync(join(root, 'CLAUDE.md'), `${RULES}\nEdit ${++edits}.\n`);
          return page.evaluate(() => [...window.marks]);
        },
        { timeout: 20_000, interval: 200 },
      )
      .toContain('Out of date: a file has changed');
    await expectTexts(page, '.source-line code').toContain(`Edit ${edits}.`);
    await expectTexts(page, '.out-of-date').toEqual([]);
  });

  test('the first run does not take the reader out of the debugger', async () => {
    const folder = folderWith();
    const { page } = await openProject({ 'CLAUDE.md': RULES }, '#mode=source&file=CLAUDE.md&line=3', [
      folder,
    ]);
    await page.getByLabel('Target path').pressSequentially('src/ha');
    growingSession(turnOf('Tool', 1), { folder });
    await expectTexts(page, '.verdict strong').toEqual(['Under way']);
    await expectTexts(page, SELECTED_LINE).toEqual(['Run the linter.']);
    await page.keyboard.type('lf');
    expect(await page.getByLabel('Target path').inputValue()).toBe('src/half');
  });
});
