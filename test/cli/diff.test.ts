import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MENDED } from '../support/agent-work.ts';
import { jsonOf, output, run, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { readReport, renderReport } from '../support/library.ts';
import { commandsTrace } from '../support/traces.ts';

const GOOD = fixture('context', 'handbook-completes');
const BAD = fixture('context', 'docs-build-fails');

test('writes one HTML file, prints Markdown, and exits 0 unless --fail-on holds for the bad side', () => {
  const cwd = folderWith();
  const { status, stdout } = run(['diff', GOOD, BAD], { cwd });
  expect([status, readdirSync(cwd)]).toEqual([0, ['trace-diff.html']]);
  expect(stdout).toMatch(/^## .*1 new failure\n[^]*\*\*First divergence:\*\*/);
  expect(run(['diff', GOOD, BAD, '--fail-on', 'failed']).status).toBe(1);
  expect(run(['diff', BAD, GOOD, '--fail-on', 'failed']).status).toBe(0);
});

test('JSON has the pair and its first divergence', () => {
  expect(jsonOf('diff', GOOD, BAD)).toMatchObject({
    diffVersion: 1,
    identical: false,
    complete: { good: true, bad: true },
    pairs: [
      {
        status: 'new-failure',
        good: { outcome: 'ok' },
        bad: { outcome: 'failed' },
        firstDivergence: { finding: expect.any(String) },
      },
    ],
    unpaired: { good: [], bad: [] },
  });
});

test('every story equals itself, its JSON report and its HTML report', async () => {
  const report = await readReport(fixture());
  const stored = folderWith({ json: await renderReport(report, 'json'), html: await renderReport(report) });
  for (const good of [fixture(), join(stored, 'json'), join(stored, 'html')]) {
    const { identical, pairs } = jsonOf('diff', good, fixture(), '--omit-messages');
    expect(pairs.filter((pair) => pair.firstDivergence)).toEqual([]);
    expect([identical, pairs.length > 20]).toEqual([true, true]);
  }
});

test('a diff can be read again, and keeps its comparison', () => {
  const { pairs } = jsonOf('diff', GOOD, BAD);
  const { status, good, bad, firstDivergence, ...details } = pairs[0];
  const { path } = writeHtml('diff', GOOD, BAD);
  expect(jsonOf(path).runs[0].comparison).toEqual({ status, good, divergence: firstDivergence, ...details });
  expect(output([path, '--format', 'markdown'])).toContain('### Since the baseline: New failure');
});

test('damage is stated for the side that has it', () => {
  const torn = fixture('context', 'killed-mid-extract');
  const { stdout, stderr } = run(['diff', torn, GOOD, '--format', 'markdown']);
  expect(stdout).toContain('The baseline has damage or loss');
  expect(stderr).toMatch(/^Incomplete baseline: .*:\d+: /m);
  expect(jsonOf('diff', GOOD, torn).complete).toEqual({ good: true, bad: false });
});

test('--redact reaches both sides', () => {
  expect(output(['diff', GOOD, BAD, '--format', 'json'])).toContain('managed');
  expect(output(['diff', GOOD, BAD, '--format', 'json', '--redact', 'managed'])).not.toContain('managed');
});

test('refuses to overwrite the baseline, a missing side, and standard input twice', () => {
  const text = output([GOOD, '--format', 'json']);
  const path = join(folderWith({ 'report.json': text }), 'report.json');
  for (const [args, reason] of [
    [[path, BAD, '-o', path], 'one of the inputs'],
    [['nowhere', BAD], 'nowhere'],
    [['-', '-'], 'Only one side'],
  ])
    expect(run(['diff', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('an error holds no command for a CI log', () => {
  expect(run(['diff', GOOD, '##[error]gone']).stderr).toContain('## [error]gone');
});

test('a folder that holds only a report is refused, with the file to name', () => {
  const cwd = folderWith({ 'night/report.json': output([GOOD, '--format', 'json']) });
  const { status, stderr } = run(['diff', 'night', BAD], { cwd });
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining(`name ${join('night', 'report.json')} itself`),
  ]);
});

test('a secret has one number on both sides, and two secrets have two', () => {
  const [shared, other] = ['k3Jd9sLq0Pz7Xv2BnM4w', 'Zr8Tq1Wm5Yc6Hn0LpD3s'].map((key) => `password=${key}`);
  const cwd = folderWith({
    'good.jsonl': commandsTrace([['build'], `E_OLD: ${other} and ${shared}`]),
    'bad.jsonl': commandsTrace([['build'], `E_NEW: ${shared}`]),
  });
  const numbersIn = (good, side) => {
    const { rows } = jsonOf('diff', join(cwd, good), join(cwd, 'bad.jsonl')).pairs[0];
    return rows.findLast((row) => row[side]?.message)[side].message.match(/#\d/g);
  };
  expect([numbersIn('good.jsonl', 'good'), numbersIn('good.jsonl', 'bad')]).toEqual([['#2', '#1'], ['#1']]);

  // A stored report no longer knows its secrets, so none of them may pass for the other side's.
  output([join(cwd, 'good.jsonl'), '-o', join(cwd, 'good.json')]);
  expect(numbersIn('good.json', 'good')).toEqual(['#2', '#3']);
});

test('each side takes its test results', () => {
  const results = (inner) => `<testsuite><testcase name="total">${inner}</testcase></testsuite>`;
  const cwd = folderWith({
    'monday/total.jsonl': MENDED,
    'tuesday/total.jsonl': MENDED,
    'red.xml': results('<failure message="off by one"/>'),
    'green.xml': results(''),
  });
  const diff = (good, bad) => {
    const flags = ['--good-results', good, '--results', bad, '--fail-on', 'failed', '--format', 'json'];
    const { status, stdout } = run(['diff', 'monday', 'tuesday', ...flags], { cwd });
    return [status, JSON.parse(stdout).pairs.map((pair) => pair.status)];
  };
  expect(diff('green.xml', 'red.xml')).toEqual([1, ['new-failure']]);
  expect(diff('red.xml', 'green.xml')).toEqual([0, ['fixed']]);
});

test("names a rollout's commit", () => {
  const log = readFileSync(fixture('codex', 'total-fixed', 'rollout.jsonl'), 'utf8');
  const rollout = folderWith({
    'rollout.jsonl': log.replace('"cwd"', '"git":{"commit_hash":"a1b2c3d"},"cwd"'),
  });
  expect(output(['diff', rollout, rollout, '--format', 'markdown'])).toContain('The commit is the same.');
});
