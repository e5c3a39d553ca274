import { expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { jsonOf, writeHtml } from '../support/command.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { timedCall } from '../support/traces.ts';
import { button, expectSelected, expectTexts, view } from '../support/viewer.ts';
import { join } from 'node:path';

describeInBrowser('an agent run', () => {
  test('renders Markdown, colours a diff and folds long output when its content is included', async () => {
    const report = jsonOf(folderWith({ trace: timedCall('edit', 0, 10) }), '--include-content');
    const content = (text, syntax?) => ({
      type: 'content',
      title: 'Output',
      kind: 'output',
      shape: 'text',
      text,
      syntax,
    });
    const log = Array.from({ length: 100 }, (_, index) => `line ${index + 1}`).join('\n');
    report.runs[0].steps[0].evidence = [
      content('A **bold** plan\n\n```sh\nmake needle\n```', 'markdown'),
      content('-old\n+new', 'diff'),
      content(log),
    ];
    const page = await open(writeHtml(join(folderWith({ report }), 'report')).path);
    await page.getByRole('treeitem').click();

    await expectTexts(page, '.inspector .markdown strong').toEqual(['bold']);
    await expect
      .poll(async () => (await page.locator('.inspector .diff .is-ok').allTextContents()).join('').trimEnd())
      .toBe('+new');
    expect(await page.locator('.inspector').innerText()).not.toContain('line 100');
    await button(page, 'Show all 100 lines').click();
    expect(await page.locator('.inspector').innerText()).toContain('line 100');

    await page.getByRole('searchbox').fill('needle');
    await expectTexts(page, '.inspector mark').toEqual(['needle']);
  });

  test('leads from an observation to its step', async () => {
    const denial = { policyDecision: { allowed: false, requiresApproval: false, reason: 'No.' } };
    const page = await view(
      folderWith({ trace: jsonLines([timedCall('push', 0, 10, denial), timedCall('log', 20, 30)]) }),
      { hash: '#step=log' },
    );
    await page.getByRole('button', { name: /^push.* was refused, and only 1 call followed/ }).click();
    await expectSelected(page).toEqual(['Refused push']);
  });
});
