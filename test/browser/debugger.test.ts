import axe from 'axe-core';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { answer, attachment, chain, CWD, user } from '../support/claude-code.ts';
import { embeddedJson, writeHtml } from '../support/command.ts';
import { fixture, folderWith, jsonLines } from '../support/files.ts';
import { htmlOf } from '../support/library.ts';
import { linkTo, projectWith } from '../support/project.ts';
import { button, expectTexts } from '../support/viewer.ts';

const lines = (...parts) => `${parts.join('\n')}\n`;

/** Two roots reach docs/shared.md, each through a file of its own; the first also links to it. */
const PROJECT = {
  'CLAUDE.md': lines(
    '# Project',
    '',
    '@docs/backend.md',
    '',
    '<!-- for people only -->',
    '',
    'See [the rules](docs/shared.md).',
  ),
  'AGENTS.md': lines('# Agents', '', 'Run the linter.'),
  'CLAUDE.local.md': lines('My sandbox is called teapot.'),
  'docs/backend.md': lines('# Backend', '', '@shared.md'),
  'docs/frontend.md': lines('# Frontend', '', '@shared.md'),
  'docs/review.md': lines('Check the tests.'),
  'docs/shared.md': lines(
    '# Shared',
    '',
    'Prefer dependency',
    'injection to globals.',
    '',
    'See [the plan](gone.md).',
  ),
  '.claude/commands/review.md': lines('Review the change.', '', '@docs/review.md'),
  '.claude/rules/api.md': lines('---', 'paths:', '  - "src/**"', '---', 'Validate every request.'),

  'web/CLAUDE.md': lines('# Web', '', '@../docs/frontend.md'),
  'src/api.ts': '',
};

const pages = new Map();

async function debug(hash = '', { files = PROJECT, traces = [], ...options } = {}) {
  const key = JSON.stringify([files, traces]);
  if (!pages.has(key)) pages.set(key, await htmlOf(traces, { instructions: folderWith(files) }));
  const path = join(folderWith({ 'report.html': pages.get(key) }), 'report.html');
  const page = await open(path, { hash: `#agent=claude&${hash}`, ...options });
  if (options.javaScriptEnabled !== false) await page.locator('.debugger').waitFor();
  return page;
}

const SENT = '.sent .entry-head .path';
const ROOTS = '.root-head .path';
const tab = (page, name) => page.getByRole('tab', { name });
const sourceLine = (page, line) => page.locator(`.source-line[data-line="${line}"]`);
const expectText = (page, selector) => expect.poll(() => page.locator(selector).first().textContent());

/** Each path, as the places that its steps leave from after the first. */
const expectPaths = (page) =>
  expect.poll(async () => {
    const paths = await page
      .locator('.root-path')
      .evaluateAll((all) =>
        all.map((path) =>
          [...path.querySelectorAll('.step-words > .path:first-child')]
            .map((from) => from.textContent)
            .join(' > '),
        ),
      );
    return paths.sort();
  });
const BY_IMPORT = 'CLAUDE.md:3 > docs/backend.md:3';
const BY_LINK = 'CLAUDE.md:7';
const BY_SUBFOLDER = 'web/CLAUDE.md:3 > docs/frontend.md:3';

async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press('Enter');
}

describeInBrowser('why a line is here', () => {
  test('a line of the source leads to its whole chain, and Back returns to the line', async () => {
    const page = await debug();
    await page.getByRole('option', { name: /shared\.md/ }).click();
    await sourceLine(page, 4).click();
    await button(page, 'Why is this here?').click();

    await expectText(page, '.mode-body > :first-child').toMatch(/^Sent at start/);
    await expectText(page, '.mode .quote').toBe('Prefer dependency injection to globals.');
    await expectTexts(page, '.root-path >> nth=0 >> .chain-step').toEqual([
      expect.stringMatching(/^Started in the root scopes CLAUDE\.md .*rank 1 inferred$/),
      expect.stringMatching(/^CLAUDE\.md:3 includes docs\/backend\.md .*rank 2 observed$/),
      expect.stringMatching(/^docs\/backend\.md:3 includes docs\/shared\.md .*rank 3 observed$/),
    ]);
    await page.goBack();
    await expectText(page, '.source-line[aria-current] code').toBe('injection to globals.');
  });

  test('the keyboard asks the same question, and stripped lines are marked', async () => {
    const page = await debug('mode=source&file=CLAUDE.md&line=4');
    await expectTexts(page, '.source-line.unsent code').toEqual(['<!-- for people only -->']);
    await page.locator('.source-lines').press('ArrowDown');
    await page.keyboard.press('Enter');
    await expectText(page, '.mode .verdict-box').toMatch(/^Stripped/);
  });

  test('a selected phrase finds every root and path', async () => {
    const page = await debug('mode=source&file=docs/shared.md');
    await sourceLine(page, 1).locator('code span').first().waitFor();
    const [first, last] = [await sourceLine(page, 3).boundingBox(), await sourceLine(page, 4).boundingBox()];
    await page.mouse.move(first.x + 65, first.y + 10);
    await page.mouse.down();
    await page.mouse.move(last.x + 300, last.y + 10, { steps: 3 });
    await page.mouse.up();
    await button(page, 'Find roots for selected phrase').click();

    await expectText(page, '.match > :first-child').toMatch(/^Sent at start/);
    expect(await page.getByLabel('Phrase').inputValue()).toBe('Prefer dependency injection to globals.');
    await expectTexts(page, ROOTS).toEqual(['CLAUDE.md', 'web/CLAUDE.md']);
    await expectPaths(page).toEqual([BY_IMPORT, BY_LINK, BY_SUBFOLDER]);
    await button(page, 'Show all roots').click();
    await expectText(page, '.mode-title').toBe('2 roots, 3 paths, 1 active');
  });

  test('a selection over two bullets finds both', async () => {
    const page = await debug('mode=source&file=CLAUDE.md', {
      files: { 'CLAUDE.md': lines('- Use tabs.', '- Keep lines short.') },
    });
    await page.locator('.source-lines').evaluate((all) => {
      const [first, last] = all.querySelectorAll('code');
      getSelection().setBaseAndExtent(first, 0, last, last.childNodes.length);
    });
    await button(page, 'Find roots for selected phrase').click();
    await expectTexts(page, '.match mark').toEqual(['- Use tabs.', '- Keep lines short.']);
    await page.getByLabel('Phrase').fill('tabs. Keep');
    await expectTexts(page, '.match mark').toEqual(['tabs.', '- Keep']);
  });

  test('all roots of a line far down a table still show that line', async () => {
    const rows = Array.from({ length: 60 }, (_, index) => `| rule ${index} | of this project |`);
    const page = await debug('mode=search&phrase=rule+50', {
      files: { 'CLAUDE.md': lines('| a | b |', '|---|---|', ...rows) },
    });
    await button(page, 'Show all roots').click();
    await expectTexts(page, '.mode-tabs [aria-selected=true]').toEqual(['Trace']);
    await expectTexts(page, '.mode .subject :is(.path, mark)').toEqual(['CLAUDE.md:53', 'rule 50']);
  });

  test('a symlink is given as the reason that its file is sent', async () => {
    const { root } = projectWith({ 'AGENTS.md': 'Use tabs.\n', 'CLAUDE.md': linkTo('AGENTS.md') });
    const page = await open(writeHtml('--instructions', root).path, {
      hash: '#agent=claude&mode=trace&file=AGENTS.md',
    });
    await expectText(page, '.mode .verdict-box').toContain('CLAUDE.md leads to it by a symlink');
    await expectTexts(page, '.chain-step').toContainEqual(
      expect.stringContaining('CLAUDE.md, a symlink to AGENTS.md'),
    );
  });

  test('a trace narrows to the active or the shortest paths', async () => {
    const page = await debug('mode=trace&file=docs/shared.md&line=3');
    await expectPaths(page).toEqual([BY_IMPORT, BY_LINK, BY_SUBFOLDER]);
    await button(page, 'Active only').click();
    await expectPaths(page).toEqual([BY_IMPORT]);
    await button(page, 'Shortest').click();
    await expectPaths(page).toEqual([BY_LINK, BY_SUBFOLDER]);
    await page.reload();
    await expectPaths(page).toEqual([BY_LINK, BY_SUBFOLDER]);
  });

  test('a trace with too many paths gives the true count and states the cap', async () => {
    const imports = (layer) => lines(`@a${layer}.md`, '', `@b${layer}.md`, '', `[next](a${layer}.md)`);
    const files = { 'CLAUDE.md': imports(0), 'a8.md': 'End.\n', 'b8.md': 'End.\n' };
    for (let layer = 0; layer < 8; layer++)
      files[`a${layer}.md`] = files[`b${layer}.md`] = imports(layer + 1);
    const page = await debug('mode=trace&file=b8.md', { files });
    await expectText(page, '.mode-title').toContain('6,561 paths');
    await expectText(page, '.path-cap').toContain('capped at 100 paths');
  });
});

describeInBrowser('the effective stack', () => {
  test('follows the target, the command and the agent, and keeps the losers', async () => {
    const page = await debug();
    const atStart = ['CLAUDE.md', 'docs/backend.md', 'docs/shared.md', 'CLAUDE.local.md'];
    await expectTexts(page, SENT).toEqual(atStart);
    await expectTexts(page, '.mode .entry-head s').toEqual(['AGENTS.md']);
    await expectText(page, '.lost .entry').toMatch(/Never sent: .*CLAUDE\.md.*Fix/);
    await expectTexts(page, '.waiting .entry-reason').toContainEqual(expect.stringContaining('src/**'));

    await enter(page, 'Target path', 'src/api.ts');
    await expectTexts(page, SENT).toEqual([...atStart, '.claude/rules/api.md']);
    await enter(page, 'Target path', '');
    await enter(page, 'Command', 'review');
    await expectTexts(page, SENT).toEqual(
      expect.arrayContaining([...atStart, '.claude/commands/review.md', 'docs/review.md']),
    );
    await page.getByRole('combobox', { name: 'Agent' }).selectOption('codex');
    await expectTexts(page, SENT).toEqual(['AGENTS.md']);
    await page.goBack();
    await expectTexts(page, SENT).toContain('docs/review.md');
  });

  test('says what it cannot confirm of a context, and takes a folder for any file in it', async () => {
    const page = await debug();
    const NOTICES = '.context-bar .notice';
    await enter(page, 'Workdir', 'wbe');
    await enter(page, 'Command', 'reveiw');
    await expectTexts(page, NOTICES).toEqual([
      expect.stringMatching(/knows no folder wbe\..* Known: web and docs\.$/),
      expect.stringMatching(/^reveiw loads nothing.* Known: review\.$/),
    ]);
    await enter(page, 'Workdir', '');
    await enter(page, 'Command', '/review');
    await expectTexts(page, NOTICES).toEqual([]);
    for (const [target, brought] of [
      ['src/', '.claude/rules/api.md'],
      ['web', 'web/CLAUDE.md'],
    ]) {
      await enter(page, 'Target path', target);
      await expectTexts(page, SENT).toContain(brought);
      await expectTexts(page, NOTICES).toEqual([expect.stringContaining('is a folder')]);
    }
  });

  test('shows all of a long target, and the headline follows it', async () => {
    const page = await debug();
    await enter(page, 'Target path', 'web/components/checkout/payment-methods/index.tsx');
    await expect
      .poll(() => page.locator('h1').innerText())
      .toMatch(/^Started in the root, reading web\S*: Claude Code gets 6 files[^:]*$/);
    await expectText(page, '.mode-title').toContain('6 files');
    expect(
      await page.getByLabel('Target path').evaluate((input) => input.scrollWidth - input.clientWidth),
    ).toBe(0);
    await enter(page, 'Target path', '');
    await expect
      .poll(() => page.locator('h1').innerText())
      .toMatch(/^Started in the root: Claude Code gets 4 files[^:]*$/);
  });

  test('refuses a path outside the project, and goes on working', async () => {
    const page = await debug('target=../elsewhere.ts');
    await expectText(page, '.debugger [role=alert]').toContain('inside the project');
    await expectTexts(page, SENT).toContain('CLAUDE.md');
  });

  test('shows the name, size and state of a personal file, and not its text', async () => {
    const page = await debug('mode=source&file=CLAUDE.local.md');
    await expectText(page, '.source-head').toMatch(/CLAUDE\.local\.md.*loaded at start.*29 bytes/);
    await expectText(page, '.mode .withheld').toContain('personal');
    expect(await page.content()).not.toContain('teapot');
  });

  test('reads without scripts, as do the diagnostics', async () => {
    const page = await debug('', { javaScriptEnabled: false });
    expect(await page.getByRole('region', { name: 'Effective instructions' }).innerText()).toContain(
      'docs/backend.md',
    );
    expect(await page.getByRole('region', { name: 'Diagnostics' }).innerText()).toContain('gone.md');
  });
});

describeInBrowser('the graph', () => {
  test('an edge gives its rule, by mouse and by keyboard', async () => {
    const page = await debug('mode=graph');
    const line = page.getByRole('button', { name: /^CLAUDE\.md:3 includes/ }).locator('.wire-line');
    const { x, y } = await line.evaluate((path) =>
      DOMPoint.fromPoint(path.getPointAtLength(6)).matrixTransform(path.getScreenCTM()).toJSON(),
    );
    await page.mouse.click(x, y);
    await expectText(page, '.inspector .verdict-box').toMatch(/^Includes, in effect./);
    await expectText(page, '.inspector .code').toBe('@docs/backend.md');
    await page.getByRole('button', { name: /^CLAUDE\.md:7 references/ }).press('Enter');
    await expectText(page, '.inspector .verdict-box').toMatch(/^References, loads nothing/);
  });

  test('provenance has a word and a line style of its own', async () => {
    const page = await debug('mode=graph');
    const styles = new Set();
    for (const provenance of ['observed', 'declared', 'inferred']) {
      const wire = page.locator(`.wire.${provenance}`).first();
      expect(await wire.textContent()).toContain(provenance);
      styles.add(await wire.locator('.wire-line').evaluate((line) => getComputedStyle(line).strokeDasharray));
      await expectTexts(page, '.file-row .provenance').toContain(provenance);
    }
    expect(styles.size).toBe(3);
  });

  test('accounts for each of 150 importers, in groups that open', async () => {
    const files = { 'CLAUDE.md': 'Root.\n', 'docs/shared.md': 'Shared.\n' };
    for (let index = 0; index < 150; index++)
      files[`${index < 100 ? 'packages' : 'apps'}/p${index}/CLAUDE.md`] = '@../../docs/shared.md\n';
    const page = await debug('mode=graph&file=docs/shared.md', { files });
    await expectTexts(page, '.group-box .box-name').toEqual(['50 files', '100 files']);
    await expectTexts(page, '[aria-hidden] .wire-provenance').toEqual(['×50', '×100']);
    await page.getByRole('button', { name: 'Open apps/, 50 files' }).press('Enter');
    await page.getByRole('button', { name: 'Open apps/, 26 more files' }).press('Enter');
    await page.getByRole('button', { name: 'Open apps/, 2 more files' }).press('Enter');
    await page.reload();
    await expectTexts(page, '.file-box .box-name').toHaveLength(51);
    expect(await page.locator('.wire').count()).toBe(51);
    await button(page, 'Close groups').click();
    await expectTexts(page, '.file-box .box-name').toEqual(['shared.md']);
  });

  test('a double click opens the file that its first click was on, though the graph moves', async () => {
    const page = await debug('mode=graph');
    await page
      .getByRole('button', { name: /^docs\/backend\.md, / })
      .locator('.box-name')
      .dblclick();
    await expectTexts(page, '.source-head h2').toEqual(['docs/backend.md']);
  });

  test('stays bounded, like the file list, at 1,000 files', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 1000 }, (_, index) => [`.claude/rules/rule-${index}.md`, `Rule ${index}.\n`]),
    );
    const page = await debug('mode=graph', { files });
    await expectText(page, '.graph-head').toContain('1,000 of 1,000 files. 976 are in 1 group');
    expect(await page.locator('.file-row').count()).toBeLessThan(40);
    await page.getByRole('listbox', { name: 'Instruction files' }).press('End');
    await expectTexts(page, '.box-name').toEqual(['rule-999.md']);
  });
});

describeInBrowser('the debugger', () => {
  test('marks the lines past a budget, and a file that nothing uses', async () => {
    const files = {
      'AGENTS.md': `${'word '.repeat(6000)}\n\n${'more '.repeat(1000)}\n\nLast.\n`,
      '.claude/reviewers/old.md': 'Unused.\n',
    };
    const page = await debug('mode=source&file=AGENTS.md', { files });
    await page.getByRole('combobox', { name: 'Agent' }).selectOption('codex');
    await expectText(page, '.unsent-note').toMatch(/^Cut/);
    expect(await page.locator('.source-line.unsent').first().getAttribute('data-line')).toBe('3');
    await expectText(page, '.file-row.dead').toMatch(/old\.md.*dead/);
  });

  test('links a diagnostic to its line', async () => {
    const page = await debug();
    await tab(page, 'Diagnostics').click();
    await button(page, 'docs/shared.md:6').click();
    await expectText(page, '.source-line[aria-current] code').toBe('See [the plan](gone.md).');
  });

  test('opens cut text in the context that cuts it', async () => {
    const half = `${'word '.repeat(3000)}\n\n${'more '.repeat(1000)}\n`;
    const page = await debug('mode=diagnostics', {
      files: { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': half, 'api/AGENTS.md': half },
    });
    await page.locator('.mode .finding', { hasText: 'over-budget' }).getByRole('button').click();
    await expectText(page, '.unsent-note').toMatch(/^Cut/);
    expect(await page.getByLabel('Workdir').inputValue()).toBe('api');
    await button(page, 'Show it as it is').click();
    await expectTexts(page, '.unsent-note').toEqual([]);
  });

  test('counts an error in a withheld file, and quotes nothing of it', async () => {
    const { html, path } = writeHtml(
      '--instructions',
      folderWith({ 'CLAUDE.md': 'Rules.\n', 'CLAUDE.local.md': '@notes/teapot.md\n' }),
    );
    const page = await open(path, { hash: '#mode=diagnostics' });
    await expectTexts(page, '.verdict strong, .mode-title').toEqual(['1 error', '1 error']);
    await expectTexts(page, '.mode .finding .path').toEqual(['CLAUDE.local.md:1']);
    expect([html, ...embeddedJson(html)].join()).not.toContain('teapot');
  });

  test('marks a line that was added after the run as not sent', async () => {
    const loaded = attachment('instructions', {
      files: [{ path: `${CWD}/CLAUDE.md`, type: 'Project', content: '- Use tabs.' }],
    });
    const traces = [folderWith({ 'a.jsonl': jsonLines(chain([user('Go.'), loaded, answer('end')])) })];
    const page = await debug('tab=instructions&mode=source&file=CLAUDE.md', {
      traces,
      files: { 'CLAUDE.md': lines('- Use tabs.', '- Never push.') },
    });
    await expectTexts(page, '.source-line.unsent code').toEqual(['- Never push.']);
    await expectText(page, '.unsent-note').toMatch(/^Not sent in this session/);
  });

  test('names the run that it was opened from', async () => {
    const page = await debug('tab=instructions', { traces: [fixture('context', 'docs-build-fails')] });
    await page
      .getByRole('tablist', { name: 'Part of the report' })
      .getByRole('tab', { name: 'Trace' })
      .click();
    await button(page, 'Debug instructions').click();
    await expectTexts(page, '.field:first-child option:checked').toEqual([
      'context run --managed, 2026-03-09 09:41:07 UTC',
    ]);
  });

  test.each([
    ['light', 1440],
    ['dark', 375],
  ])(
    'passes axe and fits the window in every mode: %s, %i px',
    { timeout: 90_000 },
    async (colorScheme, width) => {
      const options = { colorScheme, viewport: { width, height: 900 } };
      const page = await debug('file=CLAUDE.md&line=3&phrase=injection', options);
      await page.evaluate(axe.source);
      for (const mode of ['Effective', 'Trace', 'Search', 'Graph', 'Source', 'Diagnostics']) {
        await tab(page, mode).click();
        const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id} ${node.target} ${node.failureSummary}`),
        );
        expect(found, mode).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), mode).toBe(width);
      }
    },
  );
});
