import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, open } from '../support/browser.ts';
import { output, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { edit, failingTests, falseSuccess, session, turn } from '../support/story.ts';
import { button, expectTexts } from '../support/viewer.ts';

const LINES = '.passage-line';
const CURRENT = '.passage-line[aria-current]';
const [READ, EDITED, LOOP] = [
  'Read 2 files in src/api 1 search',
  'Edited src/api/cart.js +1 −1',
  'Ran npm test ×3 1 of 3 tests failed',
];
const folder = mkdtempSync(join(tmpdir(), 'story-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Each is built once. */
function report(...options) {
  const path = join(folder, `report${options.length}.html`);
  if (!existsSync(path)) output([folderWith(falseSuccess()), ...options, '-o', path]);
  return path;
}

describeInBrowser('the story', () => {
  test('opens on the problem, lights its evidence, and is read by keyboard', async () => {
    const page = await open(report());
    await expectTexts(page, '[role=tab]').toEqual(['Story', 'Tree and timeline', 'Files', 'Context']);
    await expectTexts(page, LINES).toEqual([
      expect.stringMatching(/^Turn 1 prompt of 27 characters/),
      READ,
      EDITED,
      LOOP,
      'Answered 15 characters',
    ]);
    await expectTexts(page, '.is-lit .verb').toEqual(['Edited', 'Ran', 'Answered']);
    await expectTexts(page, '.does-answer .margin-note').toEqual(['A false claim of success']);
    expect(await page.locator('.inspector').count()).toBe(0);
    expect(await axeViolations(page)).toEqual([]);

    await page.getByRole('region', { name: 'Story' }).focus();
    for (const key of ['Home', 'j']) await page.keyboard.press(key, { delay: 50 });
    await expectTexts(page, `${CURRENT}:focus`).toEqual([READ]);
    await expectTexts(page, '.is-lit').toEqual([]);
    await page.keyboard.press('Enter');
    await expectTexts(page, '.is-nested').toEqual([
      'Read src/api/cart.js',
      'Searched with Grep',
      'Read src/api/tax.js',
    ]);
    await page.keyboard.press('ArrowDown');
    await expectTexts(page, CURRENT).toEqual(['Read src/api/cart.js']);

    await page.reload();
    await expectTexts(page, CURRENT).toEqual(['Read src/api/cart.js']);
    await expectTexts(page, '.inspector h3 .step-name').toEqual(['Read']);
    await page.keyboard.press('n');
    await expectTexts(page, '.passage:has([aria-current]) .margin-note').not.toEqual([]);
    await page.keyboard.press('2');
    await page.getByRole('tree').waitFor();
  });

  test("of the demo is whole on a laptop's first screen, in a file under 350 kB", async () => {
    const { path } = writeHtml(fixture('claude-code', 'false-success'));
    expect(statSync(path).size).toBeLessThan(350_000);
    const page = await open(path, { viewport: { width: 1280, height: 800 } });
    const note = await button(page, 'A false claim of success').boundingBox();
    expect(note.y + note.height).toBeLessThan(800);
    expect(await page.locator('.story').evaluate((story) => story.scrollTop)).toBe(0);
    expect(await page.getByText('The agent said that').filter({ visible: true }).count()).toBe(1);
  });

  test('lights the evidence of the finding that is chosen, and of no other', async () => {
    const work = [edit('src/a.js'), ...Array.from({ length: 4 }, failingTests)];
    const page = await open(writeHtml(folderWith(session([turn('Go.', work, 'All tests pass.')]))).path);
    await button(page, 'A loop').click();
    await expectTexts(page, '.margin-note[aria-pressed=true]').toEqual(['A loop']);
    await expectTexts(page, '.is-lit .verb').toSatisfy(
      (verbs) => verbs.length > 0 && verbs.every((verb) => verb === 'Ran'),
    );
    await page.keyboard.press('n');
    await expectTexts(page, '.margin-note[aria-pressed=true]').toEqual(['A false claim of success']);
    await expectTexts(page, '.is-lit .verb').toEqual(['Edited', 'Ran', 'Answered']);
  });

  test('of a run that the top of the page does not tell begins with its verdict', async () => {
    const page = await open(
      writeHtml(fixture('claude-code', 'false-success'), fixture('claude-code', 'total-fixed')).path,
      { hash: '#view=story&outcome=ok' },
    );
    await expectTexts(page, '.story-verdict').toEqual([
      'Changed 1 file; the last npm test passed after the last edit.',
    ]);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('is played a line at a time, and scrubbed on the strip', async () => {
    const page = await open(report());
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await button(page, 'Play').click();
    await expectTexts(page, '.is-to-come .verb').toHaveLength(4);
    for (const line of [READ, EDITED]) {
      await page.clock.fastForward(1200);
      await expectTexts(page, CURRENT).toEqual([line]);
    }
    await page.locator(LINES, { hasText: 'Answered' }).click();
    await button(page, 'Play').waitFor();
    await expectTexts(page, '.is-to-come').toEqual([]);

    for (const [lane, line] of [
      ['edit', EDITED],
      ['check', LOOP],
    ]) {
      const { x, y, width } = await page.locator(`.transport .lane-${lane} rect`).first().boundingBox();
      await page.mouse.click(x + width / 2, y + 4);
      await expectTexts(page, CURRENT).toEqual([line]);
    }
  });

  test('is a transcript when it has content, in a narrow dark window too', async () => {
    const options = { colorScheme: 'dark', viewport: { width: 390, height: 800 } };
    const page = await open(report('--include-content'), options);
    await expectTexts(page, '.does-prompt strong').toEqual(['totals']);
    await expectTexts(page, '.does-answer .markdown').toEqual(['All tests pass.']);
    await expect
      .poll(async () => (await page.locator('.story .diff .is-ok').allTextContents()).join('').trimEnd())
      .toBe('+a * b');
    expect(await page.locator('.story').innerText()).not.toContain('# pass 2');
    await page.locator('.does-check').getByRole('button', { name: 'Output' }).press('Enter');
    await expectTexts(page, '.does-check pre').toEqual([expect.stringContaining('# pass 2')]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('3');
    await expectTexts(page, '.file-edits pre').toEqual(['-a - b +a * b']);
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('4');
    await expectTexts(page, '.totals dd').toContain('5,600');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('nests a subagent', async () => {
    const page = await open(writeHtml(fixture('codex', 'subagent-finds-cause')).path);
    await expectTexts(page, '.is-nested .verb').toContain('Answered');
    await page.locator(`.does-delegate ${LINES}[aria-expanded=true]`).click();
    await expectTexts(page, '.is-nested').toEqual([]);
  });

  test('shows where records are missing', async () => {
    const lines = falseSuccess()['session.jsonl'].split('\n');
    const page = await open(
      writeHtml(folderWith({ 'a.jsonl': lines.toSpliced(7, 0, '{"type":').join('\n') })).path,
    );
    await expectTexts(page, '.does-edit .passage-gap').toEqual([expect.stringContaining('a.jsonl:8')]);
  });

  test('of a thousand turns keeps few lines, and scrolls through them in order', async () => {
    const turns = Array.from({ length: 1000 }, (_, index) => turn('Go.', [edit(`notes/${index + 1}.md`)]));
    const page = await open(writeHtml(folderWith(session(turns))).path, { hash: '#step=' });
    const story = page.getByRole('region', { name: 'Story' });
    const firstInSight = () =>
      story.evaluate(async (list) => {
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const turns = [...list.querySelectorAll('.does-prompt')];
        return Number(/\d+/.exec(turns.find((each) => each.offsetTop >= list.scrollTop).textContent)[0]);
      });
    await story.evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
    let before = await firstInSight();
    expect(Math.abs(before - 500)).toBeLessThan(30);
    for (const pixels of [...Array(8).fill(500), ...Array(8).fill(-500)]) {
      await story.evaluate((list, by) => list.scrollBy(0, by), pixels);
      const now = await firstInSight();
      expect([4, 5, 6]).toContain((now - before) * Math.sign(pixels));
      before = now;
    }
    expect(await page.locator('*').count()).toBeLessThan(3000);
    await story.press('End');
    await expectTexts(page, '.does-edit code').toContain('notes/1000.md');
  });
});

describeInBrowser('beside the story', () => {
  test('Files says what changed and whether it was checked, and leads to the edit', async () => {
    const page = await open(report(), { hash: '#view=files' });
    await expectTexts(page, '.file-list summary').toEqual([
      'src/api/cart.js +1 −1 No check passed after its last edit',
    ]);
    expect(await axeViolations(page)).toEqual([]);
    await expectTexts(page, '.last-check').toEqual(['Last check Ran npm test 1 of 3 tests failed 8 of 9']);
    await page.locator('.file-edits button').press('Enter');
    await expectTexts(page, '.inspector h3 .step-name').toEqual(['Edit']);
    await page.keyboard.press('1');
    await expectTexts(page, CURRENT).toEqual([EDITED]);
  });

  test('Context draws each response, and names the call that made it jump', async () => {
    const page = await open(report(), { hash: '#view=context' });
    await expectTexts(page, '.totals dd').toEqual(['5,600', '27,600', '1%', '40']);
    await expectTexts(page, '.jumps li:first-child').toEqual(['1 +5,000 Read src/api/tax.js 4 of 9']);
    expect(await page.locator('rect.key-cached').count()).toBe(8);
    expect(await axeViolations(page)).toEqual([]);
    await page.getByRole('slider').fill('3');
    await expectTexts(page, '.legend b').toEqual(['Response 4 of 8: 5,250 in (50 cached), 5 out']);
    await page.getByRole('slider').press('ArrowLeft');
    await expectTexts(page, '.legend b').toEqual(['Response 3 of 8: 250 in (50 cached), 5 out']);
  });

  test('the plain page has the strip', async () => {
    const page = await open(report(), { javaScriptEnabled: false });
    const strip = page.getByRole('img', { name: 'The run at a glance' });
    expect(await strip.getAttribute('aria-label')).toContain('1 edit and 3 checks; 3 failed');
    expect(await strip.locator('.lane-check rect.is-failed').count()).toBe(3);
  });
});
