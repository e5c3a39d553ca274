import { join } from 'node:path';
import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser, open, skipInFirefox } from '../support/browser.ts';
import { jsonOf, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { DEMO, deployment, timedCall } from '../support/traces.ts';
import { button, expectRows, expectSelected, expectTexts, row, view } from '../support/viewer.ts';

const INSPECTED = '.inspector h3 .step-name';
const agent = { type: 'ai', id: 'ai:agent' };
const threeRuns = () => [
  ...deployment(),
  timedCall('lint', 2000, 2100, { runId: 'run-2', actor: agent }),
  timedCall('upload logs', 3000, 3100, { runId: 'run-3', actor: agent }),
];

const ALL_RUNS = { hash: '#tab=trace' };

describeInBrowser('the runs', () => {
  test('leave room for the whole head of the inspector, and for the count on a chip', async () => {
    const actor = { type: 'ai', id: 'an-agent-with-a-name-too-long-for-its-chip' };
    const page = await view([...deployment(), timedCall('lint', 2000, 2100, { runId: 'run-2', actor })], {
      viewport: { width: 900, height: 700 },
    });
    await row(page, 'pack').click();
    await expectTexts(page, '.inspector h2').toEqual(['Step']);
    const clipped = await page
      .locator('.inspector .pane-head, .inspector .pane-head > *, .chip')
      .evaluateAll((parts) =>
        parts
          .filter((part) => part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight)
          .map((part) => part.textContent),
      );
    expect(clipped).toEqual([]);
  });

  test('are listed newest first, and filter by actor and outcome', async () => {
    const page = await view(threeRuns());
    await expectTexts(page, '.run-title').toEqual(['upload logs', 'lint', 'prepare']);
    await expectTexts(page, '.chip').toEqual(['Failed 1', 'OK 2', 'ai:agent (ai) 2', 'operator (user) 1']);
    await expectTexts(page, '.run-row[aria-selected=true] p').toEqual([
      'prepare',
      'Failed 5 calls, 2 failed',
      'operator (user)',
      '2026-03-14 00:00:00 UTC',
    ]);

    await button(page, 'ai:agent (ai) 2').click();
    await expectTexts(page, '.run-title').toEqual(['upload logs', 'lint']);
    await expectRows(page).toEqual(['OK upload logs']);
    await page.keyboard.press(']');
    await expectRows(page).toEqual(['OK lint']);
    await button(page, 'Failed 1').click();
    await expectTexts(page, '.runs .empty').toEqual(['No run matches.']);
    await button(page, 'ai:agent (ai) 2').click();
    await expectTexts(page, '.run-title').toEqual(['prepare']);
  });

  test('answer to brackets typed with Option or AltGr, and leave other chords to the browser', async () => {
    const page = await view(threeRuns());
    await page.keyboard.press('Alt+[');
    await expectRows(page).toEqual(['OK lint']);
    await page.keyboard.press('Control+Alt+[');
    await expectRows(page).toEqual(['OK upload logs']);
    for (const chord of ['Control+]', 'Meta+]', 'Alt+2', 'Control+Alt+2']) await page.keyboard.press(chord);
    await page.keyboard.press(']');
    await expectRows(page).toEqual(['OK lint']);
    await expectTexts(page, '[role=tab][aria-selected=true]').toEqual(['Replay']);
  });

  test.each([900, 1179])('leave the inspector on the first screen at %i pixels', async (width) => {
    const page = await view(threeRuns(), { viewport: { width, height: 768 } });
    const [runs, inspector] = await Promise.all(
      ['.runs', '.inspector'].map((pane) => page.locator(pane).boundingBox()),
    );
    expect(inspector.y).toBe(runs.y);
    expect(inspector.y + inspector.height).toBeLessThanOrEqual(768);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  });

  test('bring their steps into sight when chosen in a narrow window', async () => {
    const page = await view(threeRuns(), { viewport: { width: 390, height: 500 } });
    await page.getByRole('option').filter({ hasText: 'lint' }).click();
    await expectRows(page).toEqual(['OK lint']);
    await expect.poll(async () => Math.abs((await page.locator('.stage').boundingBox()).y)).toBeLessThan(1);
  });

  test('show their decisions', async () => {
    const page = await view(fixture('governed'), ALL_RUNS);
    await page.getByRole('option').filter({ hasText: '↳ declined' }).click();
    await expectTexts(page, '.stage .decisions li').toEqual([expect.stringContaining('was declined')]);
  });

  test('leave room for the steps, however many decisions they have', async () => {
    const report = jsonOf(fixture('governed', 'hold-declined'));
    report.runs[0].decisions = Array(30).fill(report.runs[0].decisions[0]);
    const page = await view(join(folderWith({ report }), 'report'), {
      viewport: { width: 1000, height: 600 },
    });
    expect((await page.getByRole('tree').boundingBox()).height).toBeGreaterThan(150);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('are not listed when there is one', async () => {
    expect(await (await view(DEMO)).locator('.runs').count()).toBe(0);
  });
});

describeInBrowser('the inspector', () => {
  test('shows the evidence of the failure as text for a person', async () => {
    const page = await view(fixture('agbrowse', 'composer-not-found'));
    const [{ steps, diagnosis }] = jsonOf(fixture('agbrowse', 'composer-not-found')).runs;
    const { attempts } = steps
      .find(({ id }) => id === diagnosis.stepId)
      .evidence.find(({ type }) => type === 'attempts');
    await expectTexts(page, '.inspector .attempts code').toEqual(attempts.map(({ subject }) => subject));
    await expectTexts(page, '.inspector .attempts .status').toEqual(attempts.map(({ verdict }) => verdict));
    expect(await page.locator('.inspector').innerText()).toMatch(
      /Before\s+After[^]*not recorded[^]*\.jsonl?:1/,
    );
  });

  test('follows the selection across views, names what it withholds, and closes on Escape', async () => {
    const page = await view(deployment());
    await row(page, 'pack').click();
    await page.getByRole('tab', { name: 'Tree and timeline' }).click();
    await expectSelected(page).toEqual(['OK pack']);
    await expectTexts(page, INSPECTED).toEqual(['pack']);
    await expectTexts(page, '.inspector .withheld .tag').toEqual(['input withheld']);
    await page.keyboard.press('Escape');
    await expectTexts(page, INSPECTED).toEqual([]);
    await row(page, 'upload').click();
    await expectTexts(page, INSPECTED).toEqual(['upload']);
  });
});

describeInBrowser('search', () => {
  test('reaches folded steps and their evidence, and keeps their ancestors', async () => {
    const page = await view(deployment());
    await page.keyboard.press('/');
    await page.keyboard.type('e_mirror');
    await expectRows(page).toEqual(['OK prepare', 'Failed fetch']);
    await expectTexts(page, '.search [role=status]').toEqual(['1 hit']);
    await page.keyboard.press('Enter');
    await expectTexts(page, '.inspector mark').toEqual(['E_MIRROR', 'E_MIRROR']);
    await page.keyboard.press('Escape');
    await expectRows(page).toHaveLength(5);
  });

  test('narrows the runs, highlights, and walks the hits in both directions', async () => {
    const page = await view(threeRuns());
    await page.getByRole('searchbox').fill('UPLOAD');
    await expectTexts(page, '.run-title').toEqual(['upload logs', 'prepare']);
    await expectTexts(page, '.step-row mark').toEqual(['upload']);
    for (const [key, selected, count] of [
      ['Enter', 'OK upload', '2 of 2 hits'],
      ['Enter', 'OK upload logs', '1 of 2 hits'],
      ['Shift+Enter', 'OK upload', '2 of 2 hits'],
    ]) {
      await page.keyboard.press(key);
      await expectSelected(page).toEqual([selected]);
      await expectTexts(page, '.search [role=status]').toEqual([count]);
    }
    await page.getByRole('searchbox').fill('(.*');
    await expectTexts(page, '.search [role=status]').toEqual(['0 hits']);
  });
});

describeInBrowser('the address', () => {
  const clipboard = { permissions: ['clipboard-read', 'clipboard-write'] };
  const copied = async (page, label) => {
    await button(page, label).click();
    await page.locator('.copy', { hasText: label }).getByText('Copied').waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };

  test('holds what is shown, survives a reload, and goes back', async () => {
    const page = await view(threeRuns());
    await row(page, 'pack').click();
    await page.keyboard.press('2');
    await page.getByRole('searchbox').pressSequentially('pac');
    await page.reload();
    await expectRows(page).toEqual(['Failed deploy', 'OK pack']);
    await page.evaluate('history.back()');
    await expectRows(page).toEqual(['OK prepare', 'Failed deploy', 'OK pack', 'OK upload']);
    await page.evaluate('history.back()');
    await expectTexts(page, '.place b').toEqual(['7 of 10']);
    await page.evaluate('history.back()');
    await expectSelected(page).toEqual(['Failed deploy']);
  });

  test('tolerates nonsense', async () => {
    const page = await view(DEMO, { hash: '#run=__proto__&step=%E0&at=1e9&view=x' });
    await expectTexts(page, '.place b').toEqual(['7 of 7']);
  });

  test('is copied without the folder', async () => {
    const page = await view(deployment(), clipboard);
    await page.getByRole('slider').fill('3');
    expect(await copied(page, 'Copy link')).toMatch(/^report\.html#run=run-1&step=[^&/]+&at=3$/);
  });

  test('the diagnosis is copied as Markdown', async () => {
    const page = await view(deployment(), clipboard);
    expect(await copied(page, 'Copy diagnosis as Markdown')).toMatch(
      /^## Failed: .*bucket is full[^]*### Where it broke[^]*E_QUOTA/,
    );
  });
});

describeInBrowser('for any reader', () => {
  test.each(['light', 'dark'])('axe finds no violation in the %s theme', async (colorScheme) => {
    const page = await view(fixture(), { ...ALL_RUNS, colorScheme });
    const { runs } = jsonOf(fixture());
    const pick = (text) => `run=${encodeURIComponent(runs.find((run) => run.sources[0].includes(text)).id)}`;
    for (const hash of [
      pick('docs-build'),
      `${pick('killed')}&view=tree`,
      `${pick('agent-gate')}&at=2`,
      pick('composer'),
      'view=tree&q=fail',
    ]) {
      await page.evaluate((next) => (location.hash = next), hash);
      expect(await axeViolations(page)).toEqual([]);
    }
    await page.keyboard.press('?');
    await page.getByRole('dialog', { name: 'Keyboard shortcuts' }).waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await expectTexts(page, 'dialog').toEqual([]);
    expect(await page.locator('.inspector').count()).toBe(1);
  });

  test.each([320, 768, 1024])('nothing overflows a window %d px wide', async (width) => {
    const page = await view(fixture(), { ...ALL_RUNS, viewport: { width, height: 800 } });
    for (const key of ['1', '2']) {
      await page.keyboard.press(key);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      expect(await page.locator('.step-row, .passage').first().isVisible()).toBe(true);
    }
  });

  test('paper gets the plain page, with the failure and every step', async () => {
    skipInFirefox('it cannot be told to print');
    const page = await view(DEMO);
    await page.emulateMedia({ media: 'print' });
    expect(await page.locator('.workspace').isVisible()).toBe(false);
    expect(await page.locator('main').innerText()).toMatch(
      /Where it broke[^]*E_THEME_FETCH[^]*source confirm/,
    );
  });

  test.each([
    ['its steps', '<ol class="steps"', true],
    ['its script', 'Keyboard shortcuts', true],
    ['its data', 'octet-stream">H4sI', true],
    ['its data, with scripts blocked', 'octet-stream">H4sI', false],
  ])(
    'a report cut off in %s shows its verdict and says that it is truncated',
    async (_, landmark, javaScriptEnabled) => {
      const { html, path } = writeHtml(DEMO);
      const cut = html.slice(0, html.indexOf(landmark) + landmark.length);
      const page = await open(join(folderWith({ 'cut.html': cut }), 'cut.html'), { javaScriptEnabled });
      expect(await page.locator('body').innerText()).toMatch(
        /This report is truncated[^]*E_THEME_FETCH[^]*Where it broke/,
      );
      const whole = await open(path, { javaScriptEnabled });
      expect(await whole.locator('body').innerText()).not.toContain('truncated');
    },
  );
});
