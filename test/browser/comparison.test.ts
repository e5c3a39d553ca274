import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edit, failingTest, passingTest, read, says, sessionOf } from '../support/agent-work.ts';
import { axeViolations, describeInBrowser, open } from '../support/browser.ts';
import { embeddedJson, jsonOf, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { HOSTILE, withHostileText } from '../support/hostile.ts';
import { DEMO } from '../support/traces.ts';

const GOOD = fixture('context', 'handbook-completes');
const EVAL = fixture('agbrowse', 'nightly-eval');

const stored = (text) => join(folderWith({ 'report.json': text }), 'report.json');

/** The demo, with its steps edited. */
function demoWith(change) {
  const report = jsonOf(DEMO);
  change(report.runs[0].steps);
  return stored(report);
}

describeInBrowser('the diff page', () => {
  test('leads with the first divergence and links to its row', async () => {
    const { divergence, rows } = jsonOf(writeHtml('diff', GOOD, DEMO).path).runs[0].comparison;
    const page = await open(writeHtml('diff', GOOD, DEMO).path, { viewport: { width: 1200, height: 400 } });
    expect(await page.locator('.verdict strong').innerText()).toBe('New failure');
    expect(await page.locator('h1').innerText()).toBe(`${divergence.finding}.`);
    expect(await page.locator('.verdict').innerText()).toMatch(/fixture.*commit/);

    await page.getByRole('link', { name: 'See it side by side' }).click();
    const { good, bad } = rows[divergence.row];
    expect(await page.locator(':target').innerText()).toContain((bad ?? good).name);
    expect((await page.locator(':target').boundingBox()).y).toBeLessThan(400);
  });

  test('leads with a new problem, and has the first divergence in view', async () => {
    const shared = Array.from({ length: 30 }, (_, index) => read(`src/${index}.js`));
    const sides = [passingTest, failingTest].map((check, index) =>
      folderWith({
        'total.jsonl': sessionOf(
          `s${index}`,
          ...shared,
          edit('src/total.js'),
          check,
          says('All tests pass.'),
        ),
      }),
    );
    const page = await open(writeHtml('diff', ...sides).path, { viewport: { width: 1280, height: 720 } });
    expect(await page.locator('.verdict.is-problem strong').innerText()).toBe('New problem');
    expect(await page.locator('h1').innerText()).toMatch(/tests pass.*npm test/);
    const { y, height } = await page.locator('#divergence-1').boundingBox();
    expect(y + height).toBeLessThan(720);
  });

  test('marks only the part of a value that differs', async () => {
    const saying = (summary) => demoWith((steps) => (steps.at(-1).summary = summary));
    const page = await open(
      writeHtml('diff', saying('read the old index'), saying('read the new index')).path,
    );
    expect(await page.locator('.row-changed tr:first-child mark').allInnerTexts()).toEqual(['old', 'new']);
    expect(await page.locator('.row-gap').first().textContent()).toMatch(/^\d+ steps without a difference$/);
  });

  test('names a list of attempts once, above its rows', async () => {
    const trying = (code, ...subjects) =>
      demoWith((steps) => {
        const attempts = subjects.map((subject) => ({ subject, status: 'failed', verdict: code }));
        steps.at(-1).evidence = [
          { type: 'attempts', title: 'Tried', attempts },
          { type: 'error', title: 'Error', code },
        ];
      });
    const page = await open(writeHtml('diff', trying('hidden', '#a'), trying('gone', '#a', 'b: c')).path);
    const labels = await page.locator('#divergence-1 .value th').allInnerTexts();
    expect(labels.slice(0, 4)).toEqual(['Tried', '#a', 'b: c', 'Error code']);
  });

  test('tells added from missing in words, with scripts and styles blocked', async () => {
    const shorter = demoWith((steps) => steps.pop());
    for (const [good, bad, word] of [
      [DEMO, shorter, 'Missing'],
      [shorter, DEMO, 'Added'],
    ]) {
      const bare = writeHtml('diff', good, bad).html.replace(/<style>.*?<\/style>/s, '');
      const page = await open(join(folderWith({ 'bare.html': bare }), 'bare.html'), {
        javaScriptEnabled: false,
      });
      expect(await page.locator('#divergence-1 th').first().innerText()).toBe(`${word} First divergence`);
      expect(await page.locator('#divergence-1').innerText()).toContain('no such step');
    }
  });

  test('says plainly that nothing differs', async () => {
    const page = await open(writeHtml('diff', GOOD, GOOD).path);
    expect(await page.locator('.verdict.is-ok strong').innerText()).toBe('No difference');
    expect(await page.locator('table.sides').count()).toBe(0);
  });

  test('lists the runs with no counterpart, and is not green for them', async () => {
    const page = await open(writeHtml('diff', EVAL, GOOD).path);
    expect(await page.locator('.verdict.is-unknown strong').innerText()).toBe('Nothing compared');
    const titles = await page.locator('[aria-labelledby=unpaired] .step-name').allInnerTexts();
    expect(titles.sort()).toEqual(
      jsonOf(EVAL, GOOD)
        .runs.map(({ title }) => title)
        .sort(),
    );
  });

  test('is not green when the only failure has no counterpart', async () => {
    const page = await open(writeHtml('diff', GOOD, stored(jsonOf(GOOD, EVAL))).path);
    expect(await page.locator('.verdict.is-failed h1').innerText()).toContain('has no counterpart');
  });

  test('states damage on either side', async () => {
    const events = readFileSync(join(GOOD, 'events.jsonl'), 'utf8');
    const torn = folderWith({ 'events.jsonl': `${events}{"torn` });
    const noticeOf = async (...sides) =>
      (await open(writeHtml('diff', ...sides).path)).locator('.verdict .notice').innerText();
    expect(await noticeOf(torn, GOOD)).toContain('The baseline has damage');
    expect(await noticeOf(GOOD, torn)).toContain('The bad side has damage');
  });

  test('holds its data and no program', () => {
    const { html } = writeHtml('diff', GOOD, DEMO);
    expect(embeddedJson(html)[0]).toContain('new-failure');
    expect(html).toContain("script-src 'none'");
    expect(html).not.toContain('<script>');
  });

  test('keeps markup in any field as text', async () => {
    const sides = [GOOD, DEMO].map((path) => stored(withHostileText(jsonOf(path))));
    const page = await open(writeHtml('diff', ...sides).path);
    expect(await page.locator('table.sides').innerText()).toContain(HOSTILE);
    expect(await page.title()).toContain(HOSTILE);
    expect(await page.locator('img').count()).toBe(0);
  });

  test.each([
    ['light', 1440],
    ['dark', 375],
  ])('is accessible and fits in %s at %i pixels', async (colorScheme, width) => {
    const page = await open(writeHtml('diff', GOOD, DEMO).path, {
      colorScheme,
      viewport: { width, height: 800 },
    });
    expect(await axeViolations(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
  });
});
