import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { axeViolations, describeInBrowser } from '../support/browser.ts';
import { answer, call, failure, result, user } from '../support/claude-code.ts';
import { writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import {
  expectLink,
  finishedCall,
  growingSession,
  NO_SERVER,
  openServed,
  turnOf,
} from '../support/served-page.ts';
import { serve } from '../support/server.ts';
import { button, expectRows, expectSelected, expectTexts, row } from '../support/viewer.ts';

const LATER_SESSION = { name: 'later', sessionId: '0b5e55ed-9999-4222-8333-444455556666', firstSecond: 9000 };

const expectVerdict = (page) => expectTexts(page, '.verdict strong');
const expectRecords = (page, count) =>
  expectTexts(page, '.verdict-line a, #completeness + .card > p').toEqual(
    Array(2).fill(expect.stringContaining(`: ${count} records`)),
  );
const topOf = async (locator) =>
  locator.evaluate(
    (each) => each.getBoundingClientRect().top - each.closest('[role=tree]').getBoundingClientRect().top,
  );

describeInBrowser('the served page', () => {
  test('waits for a folder, shows its first run as under way, and then as ended', async () => {
    const folder = join(folderWith(), 'not-yet');
    const { page } = await openServed([folder]);
    await expectTexts(page, 'h1').toEqual(['Waiting for the first run or instruction file.']);
    await expectTexts(page, '.live-bar li').toEqual([expect.stringContaining('not-yet')]);
    expect(await axeViolations(page)).toEqual([]);

    mkdirSync(folder);
    const { append } = growingSession([user('Go.'), call('a', 'Bash', {})], { folder });
    await expectVerdict(page).toEqual(['Under way']);
    await expectSelected(page).toEqual(['Unfinished Bash']);
    expect(await page.title()).toMatch(/^Under way: /);
    expect(await page.locator('.stage').textContent()).not.toContain('never finished');
    expect(await axeViolations(page)).toEqual([]);

    append(result('a', 'fine'), answer('end'));
    await expectVerdict(page).toEqual(['OK']);
    await expectSelected(page).toEqual(['OK Model response']);
    await expectRecords(page, 4);
    expect(await page.title()).toMatch(/^OK: /);
  });

  test('Space on the Follow switch turns it off, and does not play the replay', async () => {
    const { page } = await openServed([growingSession(turnOf('Tool', 3)).path]);
    await page.getByRole('tab', { name: 'Story' }).click();
    await button(page, 'Play').waitFor();
    await page.getByRole('switch').press('Space');
    await expect.poll(() => page.getByRole('switch').isChecked()).toBe(false);
    expect(await button(page, 'Play').count()).toBe(1);
  });

  test('an appended call appears, and the selection, folds and scroll stay', async () => {
    const { path, append } = growingSession([...turnOf('Old', 3), answer('one'), ...turnOf('Tool', 40)]);
    const { page } = await openServed([path]);
    await button(page, 'Expand all').click();
    await page.getByRole('tree').evaluate((tree) => (tree.scrollTop = 0));
    await row(page, 'Turn 1').locator('.twisty').click();
    await row(page, /^Tool1$/).click();
    await page.getByRole('tree').evaluate((tree) => (tree.scrollTop = 60));
    const top = await topOf(row(page, /^Tool1$/));

    append(call('new', 'Newest', {}), failure('new', 'Exit code 3'));
    await expectRecords(page, 91);
    await expectSelected(page).toEqual(['OK Tool1']);
    expect(await topOf(row(page, /^Tool1$/))).toBe(top);
    await page.getByRole('tree').evaluate((tree) => (tree.scrollTop = 0));
    await expectRows(page, '[aria-expanded=false]').toEqual(['OK Turn 1']);
    await page.getByRole('tree').evaluate((tree) => (tree.scrollTop = 1e6));
    await expectRows(page).toContain('Failed Newest');
  });

  test('a selection that the address only implied outlasts a new turn and a newer run', async () => {
    const { folder, append } = growingSession([user('Go.'), call('a', 'First', {})]);
    const { page } = await openServed([folder], { hash: '#view=tree&inspector=open' });
    const entries = await page.evaluate(() => history.length);
    append(result('a', 'fine'), answer('one'), ...turnOf('Second', 1));
    await expectRows(page).toContain('OK Second0');
    growingSession(turnOf('Other', 1), { folder, ...LATER_SESSION });
    await expectTexts(page, '.run-row .status').toEqual(['Under way', 'Under way']);
    await expectTexts(page, '.chip .status').toEqual(['Under way']);
    await expectSelected(page).toEqual(['OK First']);
    expect(await page.evaluate(() => history.length)).toBe(entries);
  });

  test('a step that arrives above moves neither the selection nor the rows in sight', async () => {
    const { folder, path, append } = growingSession([
      user('Go.'),
      call('task', 'Task', {}),
      ...turnOf('Tool', 30).slice(1),
    ]);
    const { page } = await openServed([folder]);
    await button(page, 'Expand all').click();
    await page.getByRole('tree').evaluate((tree) => (tree.scrollTop = 1e6));
    await row(page, 'Tool28').click();
    const top = await topOf(row(page, 'Tool28'));
    const height = () => page.getByRole('tree').evaluate((tree) => tree.scrollHeight);
    const before = await height();
    const agent = join(path.replace('.jsonl', ''), 'subagents');
    mkdirSync(agent, { recursive: true });
    growingSession(turnOf('Inner', 3), {
      folder: agent,
      name: 'agent-a1',
      agentId: 'a1',
      isSidechain: true,
      firstSecond: 1,
    });
    append(result('task', 'fine', { toolUseResult: { agentId: 'a1' } }));
    await expectRecords(page, 70);
    await expect.poll(height).toBeGreaterThan(before + 100);
    await expectSelected(page).toEqual(['OK Tool28']);
    expect(await topOf(row(page, 'Tool28'))).toBe(top);
  });

  test('turns that arrive together all start open', async () => {
    const { path, append } = growingSession([...turnOf('Old', 1), answer('one')]);
    const { page } = await openServed([path], { hash: '#view=tree&step=' });
    append(...turnOf('Second', 1), answer('two'), ...turnOf('Third', 25), answer('three'));
    await expectRows(page).toContain('OK Second0');
  });

  test('a zoomed timeline keeps its stretch of time', async () => {
    const { path, append } = growingSession(turnOf('Tool', 8));
    const { page } = await openServed([path]);
    const ticks = () => page.locator('.tick').allTextContents();
    const whole = await ticks();
    await button(page, 'Zoom in').click();
    await expect.poll(ticks).not.toEqual(whole);
    const zoomed = await ticks();
    append(...turnOf('More', 8));
    await expectRecords(page, 34);
    await expect.poll(ticks).toEqual(zoomed);
  });

  test('a graph that was dragged stays where it is', async () => {
    const lines = readFileSync(fixture('context/handbook-completes/events.jsonl'), 'utf8').split(/(?<=\n)/);
    const half = Math.floor(lines.length / 2);
    const path = join(folderWith({ 'events.jsonl': lines.slice(0, half).join('') }), 'events.jsonl');
    const { page } = await openServed([path], { hash: '#at=1' });
    const camera = page.locator('.stage svg > g[transform]').first();
    const framed = await camera.getAttribute('transform');
    const { x, y } = await camera.locator('..').boundingBox();
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 40);
    await page.mouse.up();
    await expect.poll(() => camera.getAttribute('transform')).not.toBe(framed);
    const dragged = await camera.getAttribute('transform');
    appendFileSync(path, lines.slice(half).join(''));
    await expectRecords(page, lines.length);
    expect(await camera.getAttribute('transform')).toBe(dragged);
  });

  test('the replay keeps its position, and a search its text and focus', async () => {
    const { path, append } = growingSession(turnOf('Tool', 3));
    const { page } = await openServed([path], { hash: '#at=3' });
    const position = () => page.getByRole('slider').getAttribute('aria-valuetext');
    const before = await position();
    append(...finishedCall('Tool3'));
    await expect.poll(position).not.toBe(before);
    expect((await position()).replace(/ of \d+/, '')).toBe(before.replace(/ of \d+/, ''));

    await page.getByRole('searchbox').pressSequentially('Nee');
    append(...finishedCall('Needle'));
    await expectTexts(page, '.passage-line').toEqual(['Called Needle']);
    await page.keyboard.type('dle');
    expect(await page.getByRole('searchbox').inputValue()).toBe('Needle');
  });

  test('Follow keeps to the newest step and run, until something is selected by hand', async () => {
    const { folder, append } = growingSession(turnOf('Tool', 40));
    const { page } = await openServed([folder]);
    const entries = await page.evaluate(() => history.length);
    append(...finishedCall('Next'));
    await expectSelected(page).toEqual(['OK Next']);
    const later = growingSession(turnOf('Other', 2), { folder, ...LATER_SESSION });
    await expectSelected(page).toEqual(['OK Other1']);
    expect(await page.evaluate(() => history.length)).toBe(entries);

    await row(page, 'Other0').click();
    expect(await page.getByRole('switch').isChecked()).toBe(false);
    later.append(...finishedCall('Unfollowed'));
    await expectRows(page).toContain('OK Unfollowed');
    await expectSelected(page).toEqual(['OK Other0']);
  });

  test('Follow stays with its run while another grows beside it, and moves on when it ends', async () => {
    const { folder, append } = growingSession(turnOf('Mine', 1));
    const { page } = await openServed([folder]);
    const other = growingSession(turnOf('Other', 1), { folder, ...LATER_SESSION, firstSecond: 5 });
    await expectTexts(page, '.verdict-line > span').toEqual([expect.stringMatching(/^2 runs/)]);
    await expectSelected(page).toEqual(['OK Mine0']);
    append(answer('end'));
    await expectVerdict(page).toEqual(['OK']);
    other.append(...finishedCall('Next'));
    await expectSelected(page).toEqual(['OK Next']);
  });

  test('opens on the story of the run that grows, which keeps the headline from a newer one that failed', async () => {
    const { folder, append } = growingSession([...turnOf('Old', 1), answer('one')]);
    const refusal = { ...answer('no', 'API Error: 500'), isApiErrorMessage: true };
    growingSession([user('Go.'), refusal], { folder, ...LATER_SESSION });
    const { page } = await openServed([folder], { hash: '' });
    await expectVerdict(page).toEqual(['Failed']);
    expect(await page.getByRole('switch').isChecked()).toBe(false);

    append(...turnOf('Fresh', 1));
    await expectTexts(page, '.passage-line[aria-current]').toEqual(['Called Fresh0']);
    await expectVerdict(page).toEqual(['Under way']);
    expect(await page.title()).toMatch(/^Under way: /);
    expect(await page.getByRole('switch').isChecked()).toBe(true);
    append(answer('two'));
    await expectVerdict(page).toEqual(['OK']);
    await expectTexts(page, '.verdict-line > span').toEqual(['2 runs: 1 failed, 1 OK']);
  });

  test('says that the server is gone, keeps its data, and catches up with a new one', async () => {
    const { path, append } = growingSession([...turnOf('Old', 2), answer('one'), ...turnOf('Tool', 2)]);
    const { page, server } = await openServed([path], { expected: NO_SERVER });
    await row(page, 'Turn 1').locator('.twisty').click();
    await row(page, 'Old1').click();
    await server.stop();
    await expectLink(page).toEqual(['The server is gone']);
    await expectVerdict(page).toEqual(['Stopped']);
    await button(page, 'Save report').click();
    await expectTexts(page, '.live-bar [role=alert]').toEqual([
      expect.stringContaining('The report was not saved. The server does not answer.'),
    ]);
    expect(await axeViolations(page)).toEqual([]);

    append(...finishedCall('Meanwhile'));
    await serve([path, '--port', server.port]);
    await expectRows(page).toContain('OK Meanwhile');
    await expectLink(page).toEqual(['Live']);
    await expectSelected(page).toEqual(['OK Old1']);
    append(...finishedCall('Afterwards'));
    await row(page, 'Afterwards').click();
    await expectTexts(page, '.inspector .step-name').toEqual(['Afterwards']);
  });

  test('a hidden tab gives its connection back, and catches up when shown', async () => {
    const { path, append } = growingSession(turnOf('Tool', 1));
    const { page } = await openServed([path]);
    // A headless browser never hides a tab.
    const setHidden = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    await setHidden(true);
    await expectLink(page).toEqual(['Paused']);
    append(...finishedCall('Unseen'));
    await setHidden(false);
    await expectRows(page).toContain('OK Unseen');
  });

  test("Save report gives the command's bytes, which hold no live code", async () => {
    const input = fixture('context', 'docs-build-fails');
    const { page } = await openServed([input]);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Save report').click(),
    ]);
    const saved = readFileSync(await download.path(), 'utf8');
    expect(saved).toBe(writeHtml(input).html);
    expect(saved).not.toMatch(/EventSource|connect-src/);
  });

  test("Save report shows the server's reason when there is nothing to save", async () => {
    const { page } = await openServed([join(folderWith(), 'not-yet')], { expected: /status of 4/ });
    await button(page, 'Save report').click();
    await expectTexts(page, '.live-bar [role=alert]').toEqual([
      expect.stringMatching(/not saved\. .*not-yet/),
    ]);
  });
});
