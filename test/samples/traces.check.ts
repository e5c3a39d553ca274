// Holds the built command against real traces, which are kept outside the repository.
// SAMPLES names their folder; each sample has a facts.json that says what a correct report holds.
import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeInBrowser, open } from '../support/browser.ts';
import { everyOutput, jsonOf, output, writeHtml } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { COUNT_CHECKS } from './counts.ts';

const samples = Object.keys(COUNT_CHECKS).flatMap((format) =>
  readdirSync(join(process.env.SAMPLES, format), { recursive: true })
    .filter((path) => basename(path) === 'facts.json')
    .map((path) => ({
      format,
      name: dirname(path),
      folder: join(process.env.SAMPLES, format, dirname(path)),
    })),
);
const sum = (sources, field) => sources.reduce((total, source) => total + source[field], 0);

/** An independent scanner. Its comment filter is left out, since text in a trace could switch it off. */
async function secretsIn(content) {
  const active = rules.filter((rule) => !rule.meta.id.endsWith('filter-comments'));
  const config = { rules: active.map((rule) => ({ id: rule.meta.id, rule })) };
  // It would take a marker in a URL for a user name and password.
  const source = {
    content: content.replace(/\[redacted:[\w-]+#\d+\]/g, 'x'),
    filePath: 'report.txt',
    contentType: 'text',
  };
  return (await lintSource({ source, options: { config } })).messages.map(({ message }) => message);
}

describe.each(samples)('$format/$name', ({ format, folder }) => {
  const facts = JSON.parse(readFileSync(join(folder, 'facts.json'), 'utf8'));
  const inputs = facts.input.map((path) => join(folder, path));

  test('has the outcome, completeness and counts of its facts, named or searched', () => {
    const report = jsonOf(...inputs);
    const verdict = { outcome: facts.outcome, complete: facts.complete };
    expect(report).toMatchObject(verdict);
    expect([sum(report.sources, 'records'), sum(report.sources, 'damaged')]).toEqual([
      facts.records,
      facts.damaged,
    ]);
    COUNT_CHECKS[format](report, facts);
    expect(jsonOf(folder)).toMatchObject(verdict);
  });

  test('hides what it must, in every output', async () => {
    const text = everyOutput(...inputs) + everyOutput(folder);
    expect([...facts.mustHide, '/home/demo'].filter((secret) => text.includes(secret))).toEqual([]);
    expect(await secretsIn(text)).toEqual([]);
  });

  if (facts.errorText)
    test('shows error text, unless messages are omitted', () => {
      const [shown, omitted] = [everyOutput(...inputs), everyOutput(...inputs, '--omit-messages')];
      expect(facts.errorText.filter((text) => !shown.includes(text) || omitted.includes(text))).toEqual([]);
    });

  test('renders back from its JSON to the same page', () => {
    const stored = join(folderWith({ stored: output([...inputs, '--format', 'json']) }), 'stored');
    expect(output([stored, '-o', '-'])).toBe(output([...inputs, '-o', '-']));
  });

  describeInBrowser('in a browser', () => {
    test('shows what it must without scripts', async () => {
      const page = await open(writeHtml(...inputs).path, { javaScriptEnabled: false });
      const text =
        (await page.locator('main').textContent()) + (await page.locator('.verdict').textContent());
      expect(facts.mustShow.filter((wanted) => !text.includes(wanted))).toEqual([]);
    });
  });
});

test.each([
  ['eval-fail', /eval result/],
  ['query-timeout', /session store|web-ai-sessions\.json/],
])('agbrowse/%s with its traces alone names the file that holds the cause', (name, file) => {
  const [{ diagnosis }] = jsonOf(join(process.env.SAMPLES, 'agbrowse', name, 'traces')).runs;
  expect(diagnosis.headline).toMatch(file);
  expect(diagnosis.advice).toMatch(/--json|web-ai-sessions\.json/);
});
