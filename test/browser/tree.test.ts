import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { fixture, folderWith } from '../support/files.ts';
import { commandsTrace, DEMO, deployment, timedCall } from '../support/traces.ts';
import { button, expectRows, expectSelected, expectTexts, row, view } from '../support/viewer.ts';

const ROLLOUT = fixture(
  'codex',
  'usage-limit-after-compaction',
  'rollout-2026-03-14T09-00-40-0199c0de-0000-7000-8000-000000000003.jsonl',
);
const TREE = { hash: '#view=tree' };

/** A bar's left edge and width, in percent of its track. */
async function barOf(page, name) {
  const [bar, track] = await Promise.all(
    ['.bar', '.track'].map((part) => row(page, name).locator(part).boundingBox()),
  );
  return [bar.x - track.x, bar.width].map((pixels) => Math.round((100 * pixels) / track.width));
}

describeInBrowser('the tree and timeline', () => {
  test('opens the path to the failure, and a folded row admits a failure below it', async () => {
    const page = await view(deployment(), TREE);
    await expectRows(page).toEqual(['OK prepare', 'Failed deploy', 'OK pack', 'OK upload']);
    expect(await row(page, 'prepare').innerText()).toMatch(/1 failed below[^]*200 ms/);
    await expectTexts(page, '.row-message').toEqual(['bucket is full']);

    await row(page, 'prepare').locator('.twisty').click();
    await expectTexts(page, '.row-message').toEqual(['mirror offline', 'bucket is full']);
    await button(page, 'Collapse all').click();
    await expectRows(page).toEqual(['OK prepare', 'Failed deploy']);
    await page.keyboard.press('e');
    await expectRows(page).toHaveLength(5);
  });

  test('offers no fold on a row whose children are all filtered out', async () => {
    const page = await view(deployment(), { hash: '#view=tree&q=bucket' });
    await expectRows(page).toEqual(['Failed deploy']);
    expect(await row(page, 'deploy').getAttribute('aria-expanded')).toBe(null);
  });

  test('walks by keyboard', async () => {
    const page = await view(deployment(), TREE);
    await page.getByRole('tree').focus();
    for (const [keys, selected] of [
      [['ArrowDown'], 'OK pack'],
      [['ArrowLeft'], 'Failed deploy'],
      [['Home'], 'OK prepare'],
      [['ArrowRight', 'ArrowRight'], 'Failed fetch'],
      [['End'], 'OK upload'],
      [['f'], 'Failed deploy'],
    ]) {
      for (const key of keys) await page.keyboard.press(key);
      await expectSelected(page).toEqual([selected]);
    }
  });

  test('in a run that recovered, the failure key goes round the failed steps', async () => {
    const error = { code: 'E_MIRROR', message: 'mirror offline' };
    const page = await view(
      [
        timedCall('prepare', 0, 400),
        timedCall('fetch', 50, 150, { parentSpanId: 'prepare', error }),
        timedCall('mirror', 150, 250, { parentSpanId: 'prepare', error }),
        timedCall('cache', 250, 350, { parentSpanId: 'prepare' }),
      ],
      TREE,
    );
    await expectTexts(page, '.verdict strong').toEqual(['OK']);
    for (const selected of ['Failed fetch', 'Failed mirror', 'Failed fetch']) {
      await page.keyboard.press('f');
      await expectSelected(page).toEqual([selected]);
    }
  });

  test('a key shows its step when that is selected already, but scrolled away or folded', async () => {
    const calls = Array.from({ length: 100 }, (_, index) =>
      timedCall(`call ${index}`, index - 200, index - 199),
    );
    const page = await view(
      [...calls, ...deployment().filter((call) => !JSON.stringify(call).includes('E_MIRROR'))],
      TREE,
    );
    await expectSelected(page).toEqual(['Failed deploy']);
    for (const [key, selected] of [
      ['f', 'Failed deploy'],
      ['End', 'OK upload'],
      ['End', 'OK upload'],
    ]) {
      await page.getByRole('tree').evaluate((list) => (list.scrollTop = 0));
      await expectSelected(page).toEqual([]);
      await page.getByRole('tree').press(key);
      await expectSelected(page).toEqual([selected]);
    }

    const nested = await view(DEMO, TREE);
    await nested.keyboard.press('c');
    await expectSelected(nested).toEqual([]);
    await nested.keyboard.press('f');
    await expectSelected(nested).toHaveLength(1);
  });

  test('draws each bar at its time, and zooms by button, key and wheel', async () => {
    const page = await view(deployment(), TREE);
    const bar = () => expect.poll(() => barOf(page, 'pack'));
    await bar().toEqual([25, 25]);
    await button(page, 'Zoom in').click();
    await bar().toEqual([30, 50]);
    await page.keyboard.press('0');
    await bar().toEqual([25, 25]);
    await page.locator('.axis').hover();
    await page.mouse.wheel(0, -500);
    await expect.poll(async () => (await barOf(page, 'pack'))[1]).toBeGreaterThan(30);
  });

  test('squeezes idle time, and marks where', async () => {
    const page = await view(
      [timedCall('morning', 0, 1000), timedCall('evening', 36_001_000, 36_002_000)],
      TREE,
    );
    expect(await barOf(page, 'evening')).toEqual([52, 48]);
    expect(await page.locator('.idle').getAttribute('title')).toBe('Idle for 10 h 0 min, squeezed');
  });

  test('collapses identical retries to one row with a count', async () => {
    const retry = (number, message) =>
      timedCall('connect', number * 10, number * 10 + 5, { spanId: `try-${number}`, error: { message } });
    const page = await view(
      [retry(0, 'no route'), ...[1, 2, 3, 4].map((number) => retry(number, 'refused'))],
      TREE,
    );
    await expectTexts(page, '.row-message').toEqual(['no route', 'refused']);
    await expectTexts(page, '.retries').toEqual(['×4']);
    await page.locator('.retries').click();
    await expectRows(page).toHaveLength(5);
    await page.keyboard.press('x');
    await expectRows(page).toHaveLength(2);
  });

  test('draws a gap where it happened, and an unfinished step with no duration', async () => {
    const lines = commandsTrace([['first']], [['second']]).split('\n');
    const page = await view(
      folderWith({ trace: [lines[0], lines[1].slice(0, 60), lines[2], lines[3]].join('\n') }),
      TREE,
    );
    await expectRows(page).toMatchObject({ 0: 'Unfinished first', 1: expect.stringMatching(/^Gap/) });
    expect(await page.locator('.gap-row').first().innerText()).toContain('trace:2');
    await expectTexts(page, '.bar-open').toEqual(['no end recorded']);
    expect(await row(page, 'first').locator('.step-duration').innerText()).toBe('');
    await page.keyboard.press('1');
    await expect.poll(() => page.locator('.mark-gap').count()).toBe(1);
  });

  test('draws no gap before a call that only lacks its result', async () => {
    const records = readFileSync(ROLLOUT, 'utf8').split('\n');
    const firstCall = records.findIndex((record) => record.includes('"function_call"'));
    const page = await view(folderWith({ trace: `${records.slice(0, firstCall + 1).join('\n')}\n` }), TREE);
    await expectSelected(page).toEqual([expect.stringMatching(/^Unfinished/)]);
    expect(await page.locator('.gap-row').count()).toBe(0);
  });

  test('shows the order and no bars where no times were recorded', async () => {
    const page = await view(fixture('agbrowse', 'nightly-eval'), TREE);
    await expectRows(page).toContain('Failed send.click');
    expect(await page.locator('.track, .axis').count()).toBe(0);
  });

  test.each([
    ['a chain 5,000 deep', 5000, (index) => `call-${index - 1}`],
    ['a step with 10,000 children', 10_001, (index) => (index > 0 ? 'call-0' : undefined)],
  ])('%s stays small, and its last step is in reach', async (_, length, parentOf) => {
    const calls = Array.from({ length }, (_, index) =>
      timedCall(`call-${index}`, index, 2 * length - index, { parentSpanId: parentOf(index) }),
    );
    const page = await view(calls, TREE);
    await button(page, 'Expand all').click();
    await page.getByRole('tree').press('End');
    await expectSelected(page).toEqual([`OK call-${length - 1}`]);
    const [name, list] = await Promise.all([
      page.locator('[aria-selected=true] .step-name').boundingBox(),
      page.getByRole('tree').boundingBox(),
    ]);
    expect(name.y + name.height).toBeLessThanOrEqual(list.y + list.height);
    expect(name.width).toBeGreaterThan(40);
    expect(await page.locator('*').count()).toBeLessThan(3000);
  });
});

describeInBrowser('an interrupt', () => {
  test('is not drawn as a step whose end is missing', async () => {
    const line = (second, content) => ({
      type: 'user',
      uuid: `u${second}`,
      parentUuid: null,
      sessionId: 'session-of-one-turn',
      timestamp: `2026-03-14T09:00:0${second}.000Z`,
      message: { role: 'user', content },
    });
    const page = await view([line(0, 'Hello'), line(5, '[Request interrupted by user]')], TREE);
    await expectRows(page).toEqual(['Unfinished Turn 1', 'Unfinished Interrupted']);
    expect(await page.locator('.bar').count()).toBe(2);
    expect(await page.locator('.bar-open').count()).toBe(0);
  });
});
