import fc from 'fast-check';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Splitter } from '../../src/input/splitter.ts';
import { parseTime } from '../../src/input/time.ts';
import { load } from '../../src/load/load.ts';
import { folderWith } from '../support/files.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';
import { commandsTrace, governedCall } from '../support/traces.ts';

const clean = commandsTrace([['status']], [['build', 'a\u2028b'], 'it broke']);
const lines = clean.trimEnd().split('\n');
const records = lines.map((line) => JSON.parse(line));
const withoutLines = (report) => JSON.stringify(report, (key, value) => (key === 'line' ? undefined : value));
const read = (text) => reportOfFiles({ 'events.jsonl': text });

describe('a file as people save it', () => {
  test.each([
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\ufeff${clean}`],
    ['blank lines', `\n \n${clean.replaceAll('\n', '\n\n')}`],
    ['no final newline', clean.trimEnd()],
    ['banner lines', `> exporting trace\n[info] 4 events\n${clean}`],
    ['a code fence', `\`\`\`json\n${clean}\`\`\`\n`],
    ['indented records', records.map((record) => JSON.stringify(record, null, 2)).join('\n')],
    [
      'indented files joined with no newline',
      records.map((record) => JSON.stringify(record, null, 2)).join(''),
    ],
    ['lines joined with no newline', lines.join('')],
    ['an indented array', JSON.stringify(records, null, '\t')],
    ['an array with a record a line', `[\n${lines.join(',\n')}\n]`],
    ['other date spellings', clean.replace(/(\d)T09(:[\d:.]+)Z/g, '$1 11$2+02:00')],
  ])('with %s reads like a clean one', async (_, text) => {
    expect(withoutLines(await read(text))).toBe(withoutLines(await read(clean)));
  });
});

describe('damage', () => {
  test.each([
    ['a torn line', lines[0].slice(0, 50), 'torn-record'],
    ['a lone brace', '{', 'torn-record'],
    ['the tail of a record', lines[0].slice(50), 'torn-record'],
    ['noise', 'Segmentation fault', 'invalid-line'],
    ['null', 'null', 'invalid-line'],
    ['a foreign record', '{"hello":1}', 'invalid-record'],
    ['a wrong type', lines[0].replace('"sequence":1', '"sequence":{}'), 'invalid-record'],
  ])('%s costs that line only', async (_, bad, code) => {
    const report = await read([...lines.slice(0, 2), bad, ...lines.slice(2)].join('\n'));
    expect(report).toMatchObject({ outcome: 'failed', complete: false });
    expect(report.sources).toMatchObject([{ records: 4, damaged: 1, problems: [{ code, line: 3 }] }]);
  });

  test('a torn first line is damage, not a banner', async () => {
    expect((await read(`${lines[0].slice(0, 50)}\n${clean}`)).sources).toMatchObject([
      { records: 4, damaged: 1 },
    ]);
  });

  test('a record glued to a torn one is read, and the line stays damage', async () => {
    const report = await read([...lines.slice(0, 3), lines[3].slice(0, 70) + lines[3]].join('\n'));
    expect(report).toMatchObject({ outcome: 'failed', sources: [{ records: 3, damaged: 1 }] });
  });

  test('a record glued to a torn first line is read too', async () => {
    const report = await read(lines[0].slice(0, 70) + clean);
    expect(report.sources).toMatchObject([{ damaged: 1, problems: [{ code: 'torn-record', line: 1 }] }]);
    expect(report.runs[0].steps.map(({ name }) => name)).toEqual(['status', 'build']);
  });

  test('a torn file among joined ones does not swallow the rest', async () => {
    const [torn, ...whole] = ['a', 'b', 'c', 'd'].map((runId) =>
      JSON.stringify(governedCall({ runId }), null, 2),
    );
    const report = await read(torn.slice(0, 200) + whole.join(''));
    expect(report.complete).toBe(false);
    expect(report.runs.map(({ id }) => id)).toEqual(expect.arrayContaining(['c', 'd']));
  });

  test('null counts as a missing field, so it is damage only in a required one', async () => {
    const fields = { error: { message: null, code: 'EIO' }, spanId: null, extra: 1 };
    const report = await reportOfFiles({
      'a.json': governedCall({ ...fields, origin: { id: null } }),
      'b.json': governedCall({ capability: null }),
    });
    expect(report.diagnosis.headline).toBe('fs.readFile failed with EIO.');
    expect(report.sources).toMatchObject([{ damaged: 0, unknownFields: 1 }, { damaged: 1 }]);
  });

  test('a file that holds only a torn record still counts against its trail', async () => {
    const torn = JSON.stringify(governedCall({}), null, 2).slice(0, 200);
    const report = await reportOfFiles({ 'a.json': governedCall({}), 'b.json': torn });
    expect(report).toMatchObject({
      complete: false,
      sources: [{ damaged: 0 }, { path: 'b.json', damaged: 1 }],
    });
  });

  test.each(['{', '{"type":"queue-operation","operation":"enq'])(
    'JSON Lines in a folder that end at %s may be a lost trace',
    async (cut) => {
      const report = await reportOfFiles({ 'a.jsonl': clean, 'b.jsonl': cut });
      expect(report).toMatchObject({
        complete: false,
        sources: [
          { damaged: 0 },
          { path: 'b.jsonl', format: 'unknown', problems: [{ code: 'torn-record', line: 1 }] },
        ],
      });
    },
  );

  test('a report joined to a trace is damage, on either side of it', async () => {
    const stored = `${JSON.stringify(await read(clean))}\n`;
    for (const text of [stored + clean, clean + stored])
      expect((await read(text)).sources[0].damaged).toBe(1);
  });

  test('past a hundred, problems are counted and not listed', async () => {
    const [source] = (await read(clean + 'noise\n'.repeat(250))).sources;
    expect(source.damaged).toBe(250);
    expect(source.problems.slice(100)).toEqual([{ code: 'more-problems', message: '150 more problems.' }]);
  });
});

test('a folder search enters hidden folders, and skips dependencies, prose and unknown files', async () => {
  const report = await reportOfFiles({
    '.tmp/debug/ANY NAME': clean,
    'node_modules/x/events.jsonl': clean,
    '.git/events.jsonl': clean,
    'README.md': `An example:\n${clean}`,
    'package.json': { name: 'x', version: '1.0.0' },
    'picture.png': Buffer.from([137, 80, 0, 10, 123, 10, 255]),
    'empty.json': '',
    'tsconfig.json': '{ "strict": true, /* for now */ }',
    'other.log': '{"level":"info"}\n{"lev',
  });
  expect(report.sources.map(({ path }) => path)).toEqual(['.tmp/debug/ANY NAME']);
});

test('a time in epoch seconds is the same time', async () => {
  const startAt = async (timestamp) =>
    (await reportOfFiles({ 'a.json': governedCall({ timestamp, duration: 500 }) })).runs[0].steps[0].start;
  expect(await startAt(1776669605)).toBe(1776669604500);
});

test('a stored report with no runs is an input', async () => {
  const { report } = await load([folderWith()], {}, { tolerant: true });
  expect(await reportOf(join(folderWith({ 'report.json': report }), 'report.json'))).toEqual(report);
});

test('where chunks end changes nothing', () => {
  const entriesOf = (chunks) => {
    const entries = [];
    const note = (...entry) => entries.push(entry);
    const splitter = new Splitter({ value: note, torn: note, text: note });
    for (const chunk of chunks) splitter.write(chunk);
    splitter.end();
    return entries;
  };
  const text = `banner\r\n${clean}{"torn\n${JSON.stringify(records[0], null, 2)}`;
  expect(entriesOf([text]).map(([, line]) => line)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  fc.assert(
    fc.property(fc.nat(text.length), (cut) => {
      expect(entriesOf([text.slice(0, cut), text.slice(cut)])).toEqual(entriesOf([text]));
    }),
    { seed: 1 },
  );
});

test.each([
  ['2026-03-14T09:30:00.000Z', Date.UTC(2026, 2, 14, 9, 30)],
  ['2026-03-14 09:30', Date.UTC(2026, 2, 14, 9, 30)],
  ['2026/03/14 10:30:00,5 +0100', Date.UTC(2026, 2, 14, 9, 30, 0, 500)],
  ['2026-03-14', Date.UTC(2026, 2, 14)],
  ['01/02/2026', undefined],
  ...[1773480600.5, 1773480600500, '1773480600500', 1773480600500e3, '1773480600500000000'].map((count) => [
    count,
    Date.UTC(2026, 2, 14, 9, 30, 0, 500),
  ]),
  ['20260314', undefined],
  [1e300, undefined],
])('the time %j', (text, time) => {
  expect(parseTime(text)).toBe(time);
});
