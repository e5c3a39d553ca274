import { expect, test } from 'vitest';
import { describeInBrowser, skipInFirefox } from '../support/browser.ts';
import { fixture, folderWith } from '../support/files.ts';
import { edit, session, turn } from '../support/story.ts';
import { contextEvents, DEMO, deployment, timedCall } from '../support/traces.ts';
import { button, expectRows, expectSelected, expectTexts, view } from '../support/viewer.ts';

const VISITS = [
  'pick-sources',
  'extract-api',
  'review-drafts',
  'extract-api',
  'review-drafts',
  'check-links',
  'build-site',
];
const HERE = '.node.current .node-name';
const seek = (page, position) => page.getByRole('slider').fill(String(position));

/** A loop that visits these nodes, each twice: the second evaluation changes nothing. */
const walk = (nodes) =>
  contextEvents([
    ['cli.invoked', 'loop', { argv: ['run'] }],
    ...nodes.flatMap((node, index) => {
      const position = (name) => name && { revision: 'r', status: 'actionable', node: name };
      return [true, false].map((changed) => [
        'agent-graph.evaluated',
        'loop',
        {
          current: position(node),
          previous: position(changed ? nodes[index - 1] : node),
          alternatives: [],
          transition: { changed },
        },
      ]);
    }),
    ['cli.completed', 'loop', { duration_ms: 1, outcome: 'success' }],
  ]);

describeInBrowser('the replay of a graph', () => {
  test('opens paused on the failure, and says where and why the loop stopped', async () => {
    const page = await view(DEMO);
    await expectTexts(page, '.node.current text').toEqual(['build-site', 'failed']);
    await expectTexts(page, '.node.offered text').toEqual(['export-markdown', 'not taken']);
    await expectTexts(page, '.edge text').toEqual(['×2']);
    await expectTexts(page, '.stop code').toEqual(['workflow.until.command-failed']);
    await expectSelected(page).toEqual(['Failed build-site']);
    expect(await button(page, 'Play').isVisible()).toBe(true);
    expect(await page.locator('.scrubber .mark.is-failed').count()).toBe(1);
  });

  test('opens at the end when nothing failed', async () => {
    const page = await view(fixture('context', 'handbook-completes'));
    await expectTexts(page, HERE).toEqual(['complete']);
    expect(await button(page, 'Next step').isDisabled()).toBe(true);
  });

  test('visits exactly the changed transitions, in order, by button and by key', async () => {
    const page = await view(DEMO);
    for (const node of VISITS.toReversed().slice(1)) {
      await button(page, 'Previous step').click();
      await expectTexts(page, HERE).toEqual([node]);
    }
    expect(await button(page, 'Previous step').isDisabled()).toBe(true);
    for (const node of VISITS.slice(1)) {
      await page.keyboard.press('ArrowRight');
      await expectTexts(page, HERE).toEqual([node]);
    }
    expect(await button(page, 'Next step').isDisabled()).toBe(true);
  });

  test('shows the steps between two transitions', async () => {
    const page = await view(DEMO);
    await seek(page, 3);
    await expectRows(page).toEqual([
      'Running run --managed',
      'OK review-drafts',
      'OK in-process scope',
      'OK project-write lock',
    ]);
    await expectTexts(page, '.inspector h3 .step-name').toEqual(['review-drafts']);
  });

  test('plays through every transition, and each looks the same as when jumped to', async () => {
    const page = await view(DEMO, { reducedMotion: 'reduce' });
    const picture = () => page.locator('.graph-replay').innerHTML();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.locator('body').press('Space');
    const played = [];
    for (const [index, node] of VISITS.entries()) {
      await expectTexts(page, '.place b').toEqual([`${index + 1} of 7`]);
      await expectTexts(page, HERE).toEqual([node]);
      played.push(await picture());
      await page.clock.fastForward(1500);
    }
    expect(await button(page, 'Play').isVisible()).toBe(true);
    for (const index of [3, 0, 6, 2, 5, 1, 4]) {
      await seek(page, index + 1);
      await expect.poll(picture).toBe(played[index]);
    }
  });

  test.each([
    ['no-preference', true],
    ['reduce', false],
  ])('with motion set to %s, whether the marker travels is %s', async (reducedMotion, travels) => {
    const page = await view(DEMO, { reducedMotion, hash: '#at=2' });
    const marker = () => page.locator('circle.marker').getAttribute('transform');
    const resting = await marker();
    await seek(page, 1);
    await page.evaluate(() => {
      const dot = document.querySelector('circle.marker');
      window.places = new Set();
      new MutationObserver(() => window.places.add(dot.getAttribute('transform'))).observe(dot, {
        attributes: true,
      });
    });
    await button(page, 'Next step').click();
    await expect.poll(marker, { timeout: 10_000 }).toBe(resting);
    expect(await page.evaluate(() => window.places.size > 1)).toBe(travels);
  });

  test('counts a node that follows itself, and goes to a node that is clicked', async () => {
    const page = await view(walk(['poll', 'poll', 'poll', 'poll', 'done']));
    await expectTexts(page, '.place b').toEqual(['5 of 5']);
    await expectTexts(page, '.edge text').toEqual(['×3']);
    await page.locator('.node', { hasText: 'poll' }).click();
    await expectTexts(page, '.place b').toEqual(['1 of 5']);
  });

  test('shows a run that was cut off as unfinished, with nothing to play in one position', async () => {
    const page = await view(walk(['build']).slice(0, -1));
    await expectTexts(page, '.node.current text').toEqual(['build', 'unfinished']);
    await expectTexts(page, '.stop').toEqual(['Unfinished Work here has no recorded end.']);
    expect(await button(page, 'Play').isDisabled()).toBe(true);
    expect(await page.getByRole('slider').isDisabled()).toBe(true);
  });

  test.each([
    ['between two transitions', 4, 2],
    ['after the last record', 10, 4],
  ])('shows a gap %s at its mark, and nowhere else', async (_, line, position) => {
    const lines = walk(['a', 'b', 'c', 'd']).map((event) => JSON.stringify(event));
    const page = await view(folderWith({ trace: `${lines.toSpliced(line, 0, '{"schema":').join('\n')}\n` }));
    const marked = await page
      .locator('.mark-gap')
      .evaluate((mark) => mark.style.getPropertyValue('--position'));
    expect(1 + 3 * Number(marked)).toBeCloseTo(position);
    for (const each of [1, 2, 3, 4]) {
      await seek(page, each);
      await expectTexts(page, '.place b').toEqual([`${each} of 4`]);
      expect(await page.locator('.gap-row').count(), `position ${each}`).toBe(Number(each === position));
    }
  });

  test('a double click on a node goes two visits on, and does not zoom', async () => {
    skipInFirefox('its two clicks are sent apart, and so may be no double click');
    const page = await view(walk(['poll', 'poll', 'poll', 'done']));
    await page.locator('.node', { hasText: 'poll' }).evaluate((node) => {
      node.addEventListener('dblclick', (event) =>
        setTimeout(() => (window.wasTaken = event.defaultPrevented)),
      );
    });
    await page.locator('.node', { hasText: 'poll' }).dblclick();
    await expectTexts(page, '.place b').toEqual(['2 of 4']);
    await expect.poll(() => page.evaluate('window.wasTaken')).toBe(false);
  });

  test('draws a very large graph a stretch at a time', async () => {
    const page = await view(walk(Array.from({ length: 1000 }, (_, index) => `node-${index}`)));
    await seek(page, 500);
    await expectTexts(page, HERE).toEqual(['node-499']);
    await expectTexts(page, '.graph > small').toEqual(['Transitions 481 to 560']);
  });
});

describeInBrowser('the replay of steps', () => {
  test('fills in the tree and timeline as calls start and finish', async () => {
    const page = await view(deployment());
    await expectSelected(page).toEqual(['Failed deploy']);
    await seek(page, 2);
    await expectRows(page).toEqual([
      'Running prepare',
      'Running fetch',
      'Not yet deploy',
      'Not yet pack',
      'Not yet upload',
    ]);
    expect(await page.locator('.bar').count()).toBe(2);
    await seek(page, 7);
    await expectRows(page).toEqual([
      'OK prepare',
      'Failed fetch',
      'Running deploy',
      'OK pack',
      'Not yet upload',
    ]);
    expect(await page.locator('.bar').count()).toBe(4);
  });

  test('moves no row while it fills in', async () => {
    const page = await view(deployment());
    const tops = () => page.locator('.step-row').evaluateAll((rows) => rows.map((row) => row.offsetTop));
    const atEnd = await tops();
    await seek(page, 1);
    await expectSelected(page).toEqual(['Running prepare']);
    expect(await tops()).toEqual(atEnd);
    await expectTexts(page, '.row-message').toEqual(['Later: Failed', 'Later: Failed']);
  });

  test('says that a running step will fail, though it has no message', async () => {
    const page = await view(fixture('agbrowse', 'composer-not-found'), { hash: '#at=1' });
    await expectTexts(page, '.step-row.is-running .step-summary').toEqual(['Later: Failed']);
    await expectTexts(page, '.inspector h3 .status').toEqual(['Running here. Later:', 'Failed']);
  });

  test('opens with every step as it ended, though the failure is not the last', async () => {
    const page = await view(fixture('agbrowse', 'composer-not-found'));
    await expectRows(page, '.is-failed').not.toEqual([]);
    await expectRows(page, ':is(.is-running, .is-pending)').toEqual([]);
  });

  test('goes on from a pause on the failure, and pauses when a row is clicked', async () => {
    const page = await view(fixture('agbrowse', 'composer-not-found'));
    const place = () => page.getByRole('slider').inputValue().then(Number);
    const failure = await place();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await seek(page, failure - 1);
    await button(page, 'Next step').click();
    await button(page, 'Play').click();
    await button(page, 'Pause').waitFor();
    expect(await place()).toBe(failure);
    await page.getByRole('treeitem').first().click();
    await button(page, 'Play').waitFor();
  });

  test('leaves Space to the page once its controls are scrolled away', async () => {
    const page = await view(deployment(), { viewport: { width: 1440, height: 300 } });
    await page.evaluate(() => scrollTo(0, 500));
    await page.keyboard.press('Space');
    await expect.poll(() => page.evaluate('scrollY')).toBeGreaterThan(500);
    expect(await button(page, 'Play').count()).toBe(1);
  });

  test('leaves Space to a long story that is being read', async () => {
    const page = await view(
      session(Array.from({ length: 30 }, (_, index) => turn('Go.', [edit(`${index}.md`)]))),
    );
    const story = page.getByRole('region', { name: 'Story' });
    await story.evaluate((list) => list.scrollTo(0, 0));
    await story.press('Space');
    await expect.poll(() => story.evaluate((list) => list.scrollTop)).toBeGreaterThan(100);
    expect(await button(page, 'Play').count()).toBe(1);
  });

  test('overlaps calls that ran at once, and pauses on request', async () => {
    const page = await view([timedCall('slow', 0, 60_000), timedCall('quick', 10, 20)], { hash: '#at=3' });
    await expectRows(page).toEqual(['Running slow', 'OK quick']);
    await page.getByLabel('Speed').selectOption('0.5');
    await button(page, 'Play').click();
    await button(page, 'Pause').click();
    await page.getByLabel('Speed').selectOption('16');
    await button(page, 'Play').click();
    await expectRows(page).toEqual(['OK slow', 'OK quick']);
  });
});
