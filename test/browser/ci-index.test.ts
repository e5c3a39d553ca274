import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser, open } from '../support/browser.ts';
import { jsonOf, output, run, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { HOSTILE, withHostileText } from '../support/hostile.ts';
import { DEMO } from '../support/traces.ts';
import { expectSelected, expectTexts } from '../support/viewer.ts';

const CLEAN = fixture('context', 'handbook-completes');
const ASSERTION = 'expected 3 chapters to be 4';

/** Runs `ci` on tests given as `name: { trace, failure }`, and returns its folder. */
function night(tests, ...args) {
  const files = {};
  const cases = Object.entries(tests).map(([name, { trace, failure }]) => {
    const path = `traces/${name}/events.jsonl`;
    // Equal files would be read as one.
    if (trace)
      files[path] = readFileSync(join(trace, 'events.jsonl'), 'utf8').replace(
        /("trace_id":\s*")/g,
        `$1${name}`,
      );
    return `<testcase classname="evals" name="${name}">
      ${trace ? `<properties><property name="trace" value="${path}"/></properties>` : ''}
      ${failure ? `<failure message="${failure}"/>` : ''}
    </testcase>`;
  });
  const cwd = folderWith({
    ...files,
    'results.xml': `<testsuite name="evals">${cases.join('')}</testsuite>`,
  });
  output(['ci', 'traces', '--results', 'results.xml', '--out-dir', 'out', ...args], { cwd });
  return join(cwd, 'out');
}

let secondNightFiles;

/** A copy for each test, of a night that is made once. */
function secondNight() {
  if (!secondNightFiles) {
    const folder = runTwoNights();
    secondNightFiles = Object.fromEntries(
      readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
    );
  }
  return folderWith(secondNightFiles);
}

function runTwoNights() {
  const wrong = { trace: CLEAN, failure: ASSERTION };
  const clean = { trace: CLEAN };
  const first = night({
    builds: clean,
    counts: wrong,
    recounts: wrong,
    links: wrong,
    spells: clean,
    starts: {},
  });
  return night(
    {
      builds: { trace: DEMO, failure: 'expected a site' },
      counts: wrong,
      recounts: wrong,
      links: clean,
      spells: clean,
      starts: { failure: 'no browser' },
    },
    '--baseline',
    join(first, 'report.json'),
  );
}

const openIndex = (folder, options?) =>
  open(join(folder, 'index.html'), {
    linked: readdirSync(folder).map((name) => join(folder, name)),
    ...options,
  });

async function openReport(name) {
  const page = await openIndex(secondNight());
  await page.locator('.cause a', { hasText: new RegExp(`\\b${name}$`) }).click();
  await page.locator('.callout').first().waitFor();
  return page;
}

describeInBrowser('the index', () => {
  test('counts first, then lists causes with the new ones on top, with scripts and styles blocked', async () => {
    const folder = secondNight();
    const path = join(folder, 'index.html');
    writeFileSync(path, readFileSync(path, 'utf8').replace(/<style>.*?<\/style>/s, ''));
    const page = await openIndex(folder, { javaScriptEnabled: false });
    expect(await page.locator('h1').innerText()).toBe('2 new failures. 2 of 6 tests passed (33%).');
    expect(await page.locator('.verdict').innerText()).toContain('2 new failures, 2 still failing, 1 fixed.');
    const causes = await page.locator('.cause').allInnerTexts();
    expect(causes.at(-1)).toMatch(new RegExp(`^.*${ASSERTION}\\s+2 runs`));
    expect(causes.find((text) => text.includes('no browser'))).toContain('No trace');
    await expectTexts(page, '[aria-labelledby=others] summary').toEqual(['Fixed (1)', 'OK (1)']);
  });

  test('is green on a green night, and notes a missing baseline', async () => {
    const page = await openIndex(night({ spells: { trace: CLEAN } }, '--baseline', 'none.json'));
    expect(await page.locator('.verdict.is-ok h1').innerText()).toBe('The one test passed.');
    expect(await page.locator('.verdict').innerText()).toContain('There was no baseline');
  });

  test('is not green when nothing ran, and names the empty path', async () => {
    const cwd = folderWith({ 'traces/readme.txt': 'nothing' });
    run(['ci', 'traces', '--out-dir', 'out'], { cwd });
    const page = await openIndex(join(cwd, 'out'));
    expect(await page.locator('.verdict.is-unknown strong').innerText()).toBe('No runs');
    expect(await page.locator('[aria-labelledby=notes]').innerText()).toContain('traces');
  });

  test('keeps markup in any field as text, and its links still open', async () => {
    const cwd = folderWith({ 'stored.json': withHostileText(jsonOf(DEMO)) });
    output(['ci', 'stored.json', '--out-dir', 'out'], { cwd });
    const page = await openIndex(join(cwd, 'out'));
    expect(await page.locator('.cause h3').innerText()).toContain(HOSTILE);
    expect(await page.locator('img').count()).toBe(0);
    await page.locator('.cause a').click();
    await page.locator('.workspace').waitFor();
  });

  test.each([
    ['light', 1440],
    ['dark', 375],
  ])(
    'and the reports are accessible and fit in %s at %i pixels',
    { timeout: 90_000 },
    async (colorScheme, width) => {
      const page = await openIndex(secondNight(), { colorScheme, viewport: { width, height: 800 } });
      const links = await page.locator('.cause a').evaluateAll((all) => all.map(({ href }) => href));
      for (const url of [page.url(), ...links.slice(0, 3)]) {
        await page.goto(url);
        expect(await axeViolations(page), url).toEqual([]);
        expect(await page.evaluate('document.documentElement.scrollWidth'), url).toBe(width);
      }
    },
  );
});

describeInBrowser('a report of a test', () => {
  test('says that the agent ran cleanly when only the assertion failed', async () => {
    const verdict = await (await openReport('counts')).locator('.verdict').innerText();
    expect(verdict).toContain(ASSERTION);
    expect(verdict).toContain('The traced run itself ended OK');
    expect(verdict).toContain('Still failing. No difference was found.');
  });

  test('leads from the first divergence to its step and to the table', async () => {
    const page = await openReport('builds');
    expect(await page.locator('.verdict').innerText()).toContain('New failure. First divergence:');
    const name = await page.locator('#divergence-1 .bad .step-name').innerText();
    await page.getByRole('link', { name: 'Go to the step' }).click();
    await expectSelected(page).toEqual([expect.stringContaining(name)]);
    await page.getByRole('link', { name: 'See it side by side' }).click();
    expect(await page.locator('#divergence-1:focus').isVisible()).toBe(true);
    await expectSelected(page).toEqual([expect.stringContaining(name)]);
  });

  test('says that a failed test left no trace', async () => {
    const page = await openReport('starts');
    expect(await page.locator('.verdict').innerText()).toMatch(/no browser.*No trace of this test/s);
  });

  test('marks trends in the list of runs, and shows a run with no steps in both views', async () => {
    const page = await open(writeHtml(join(secondNight(), 'report.json')).path, { hash: '#tab=trace' });
    const row = page.getByRole('option').filter({ hasText: 'starts' });
    expect(await row.innerText()).toContain('New failure');
    await row.click();
    await expectTexts(page, '.inspector .callout').toContainEqual(
      expect.stringContaining('No trace of this test'),
    );
    await page.keyboard.press('2');
    await expectTexts(page, '.stage .empty').toHaveLength(1);
  });
});
