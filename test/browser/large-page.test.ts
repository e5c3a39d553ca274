import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { embeddedJson, writeHtml } from '../support/command.ts';
import { folderWith, jsonLines } from '../support/files.ts';
import { timedCall } from '../support/traces.ts';
import { expectRows, expectSelected, expectTexts } from '../support/viewer.ts';

const CALLS = 8100;

describeInBrowser('a page whose steps lie in several blocks', () => {
  test('links to the last step of a long run, and finds the run after it', async () => {
    const calls = Array.from({ length: CALLS }, (_, index) =>
      timedCall(`call ${index}`, 1000 + index, 1001 + index, { runId: 'long' }),
    );
    const trail = jsonLines([timedCall('oldest', 0, 1, { runId: 'short' }), ...calls]);
    const { path, html } = writeHtml(join(folderWith({ 'trail.jsonl': trail }), 'trail.jsonl'));
    expect(JSON.parse(embeddedJson(html)[0]).runBlocks).toBeGreaterThan(0);

    const page = await open(path, { hash: `#run=long&q=call+${CALLS - 1}` });
    await page.getByRole('searchbox').press('Enter');
    await page.reload();
    await expectSelected(page).toEqual([`OK call ${CALLS - 1}`]);
    await expectTexts(page, '.inspector').toEqual([expect.stringContaining(`trail.jsonl:${CALLS + 1}`)]);

    await page.getByRole('searchbox').fill('oldest');
    await page.keyboard.press('Enter');
    await expectRows(page).toEqual(['OK oldest']);
  });
});
