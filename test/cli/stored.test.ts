import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { load } from '../../src/load/load.ts';
import { packCounts } from '../../src/report/packed-counts.ts';
import { jsonOf, output, run, writeHtml } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';
import { commandsTrace, DEMO, STORIES } from '../support/traces.ts';

const BLOCK = /(?<=<script type="application\/octet-stream">)[^<]+/;
const shard = (id) =>
  reportOfFiles({
    'events.jsonl': commandsTrace([['build'], `no mail for ${id}@initech.io`]).replaceAll('trace-1', id),
  });

describe('a page is an input', () => {
  test.each([[STORIES.map((story) => fixture(story))], [[fixture('claude-code'), '--include-content']]])(
    'it renders to the same bytes, case %#',
    (args) => {
      const { path, html } = writeHtml(...args);
      expect(writeHtml(path).html === html).toBe(true);
    },
  );

  test('so does one with instructions', () => {
    const { path, html } = writeHtml('--instructions', folderWith({ 'AGENTS.md': '# Rules\n\nBe brief.\n' }));
    expect(writeHtml(path).html === html).toBe(true);
  });

  test('however it was saved, and from standard input', () => {
    const { html } = writeHtml(DEMO);
    const wrapped = html.replace(BLOCK, (block) => block.replace(/.{76}/g, '$&\n'));
    const input = `\ufeff<!-- saved -->\n${wrapped}`.replaceAll('\n', '\r\n');
    expect(output(['-', '-o', '-'], { input }) === html).toBe(true);
    expect(writeHtml(join(folderWith({ 'mail.txt': input }), 'mail.txt')).html === html).toBe(true);
  });

  test('a page that cannot be used says why', async () => {
    const { html } = writeHtml(DEMO);
    const holding = (data) => html.replace(BLOCK, gzipSync(data, { level: 1 }).toString('base64'));
    const withField = (name, column) =>
      holding(JSON.stringify({ length: 1, column: { fields: { [name]: { stretches: '01', column } } } }));
    const list = (length, same) => ({ lengths: packCounts([length]), items: { same } });
    for (const [page, message] of [
      ['<!DOCTYPE html><p>Hello', 'it is HTML, but not a report'],
      [html.slice(0, 5000), 'truncated'],
      [html.slice(0, -300), 'truncated'],
      [html.replace(BLOCK, (block) => block.slice(0, 50) + block.slice(54)), 'corrupt'],
      [html.replaceAll('application/octet-stream', 'text/plain'), 'holds no report data'],
      [holding(Buffer.alloc(257_000_000)), 'more than the limit'],
      [withField('runs', list(2 ** 40, 1)), 'more than the limit'],
      [withField('runs', list(1_000_000, 'x'.repeat(1000))), 'more than the limit'],
      [withField('runs', list(2, 1)), 'corrupt'],
      [withField('__proto__', { same: 1 }), 'corrupt'],
      [withField('reportVersion', { same: 2 }), 'upgrade'],
    ]) {
      await expect(reportOf(join(folderWith({ 'a.html': page }), 'a.html'))).rejects.toThrow(message);
    }
  }, 60_000);
});

describe('merging', () => {
  test('markers and paths of two reports stay apart, in any order', async () => {
    const folder = folderWith({ 'a.json': await shard('ann'), 'b.json': await shard('bob') });
    const paths = [join(folder, 'a.json'), join(folder, 'b.json')];
    const report = await reportOf(paths);
    expect(
      report.runs.map((each) => [each.diagnosis.message, each.sources[0], each.steps[0].source.path]),
    ).toEqual([
      ['no mail for [redacted:email#1]', 'events.jsonl', 'events.jsonl'],
      ['no mail for [redacted:email#2]', 'events.jsonl~2', 'events.jsonl~2'],
    ]);
    expect(await reportOf(paths.toReversed())).toEqual(report);
  });

  test('a report, its page and a page of one of its runs count once', () => {
    const whole = jsonOf(fixture('governed'));
    const stored = join(folderWith({ 'report.json': whole }), 'report.json');
    const pages = [writeHtml(stored).path, writeHtml(stored, '--run', 'newest').path];
    expect(jsonOf(stored, ...pages)).toEqual(whole);
  });

  test('a comparison survives alone, and is dropped beside runs that were not compared', async () => {
    const report = await shard('ann');
    const good = { id: 'g', key: 'k', title: 'Good', outcome: 'ok' };
    const step = { id: 's', name: 'build', status: 'ok' };
    report.baseline = { status: 'read', complete: true, unpaired: [good], fixed: [good] };
    report.runs[0].comparison = {
      status: 'new-failure',
      good,
      pairing: { kind: 'source' },
      provenance: [{ label: 'Commit', good: 'a', bad: 'b' }],
      divergence: { finding: 'A step is missing', row: 1 },
      changes: [],
      rows: [
        { type: 'skipped', depth: 0, count: 3, differing: 1 },
        { type: 'missing', depth: 0, good: step },
      ],
      approximate: true,
    };
    const stored = join(folderWith({ 'report.json': report }), 'report.json');
    expect(jsonOf(writeHtml(stored).path)).toEqual(report);
    expect(JSON.stringify(await reportOf([stored, DEMO]))).not.toMatch(/"baseline"|"comparison"/);
  });
});

describe('a tolerant load', () => {
  const mode = { tolerant: true, reportsInFolders: true };

  test('names each unusable path, and so does a merge of its report', async () => {
    const folder = folderWith({
      'empty.jsonl': '',
      'other.json': {},
      'none/a.txt': 'text',
      'junit.xml': '<testsuite>',
    });
    const paths = ['absent', 'empty.jsonl', 'none', 'other.json'].map((name) => join(folder, name));
    const { report, unusablePaths } = await load(paths, { results: [join(folder, 'junit.xml')] }, mode);
    expect(report).toMatchObject({ runs: [], complete: false, outcome: 'unknown' });
    expect(Object.fromEntries(unusablePaths.map(({ path, reason }) => [path, reason]))).toEqual({
      absent: 'No such file or directory; check the path.',
      'empty.jsonl': 'It is empty.',
      none: 'It holds no trace.',
      'other.json': expect.stringContaining('known trace format'),
      'junit.xml': expect.stringContaining('not well-formed'),
    });
    const merged = await load(
      [folderWith({ '1/report.json': report, '2/report.json': await shard('ann') })],
      {},
      mode,
    );
    expect([merged.unusablePaths, merged.report.runs.length]).toEqual([unusablePaths, 1]);
  });

  test('in a folder, a torn report is named, and a foreign or excluded one is passed over', async () => {
    const folder = folderWith({
      '1/report.json': await shard('ann'),
      '2/report.json': JSON.stringify(await shard('bob')).slice(0, 200),
      '3/report.json': { suites: [] },
      'out/report.json': await shard('old'),
    });
    const { report, unusablePaths } = await load([folder], {}, { ...mode, exclude: [join(folder, 'out')] });
    expect(report.runs.map(({ id }) => id)).toEqual(['ann']);
    expect(unusablePaths).toEqual([{ path: '2/report.json', reason: expect.stringContaining('cut short') }]);
    expect(run([folder]).stderr).toContain('Found no run');
  });
});
