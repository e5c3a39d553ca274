import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, folderWith, jsonLines } from '../support/files.ts';
import { following, soon } from '../support/live.ts';
import { reportOfFiles } from '../support/reports.ts';
import { commandsTrace, deployment } from '../support/traces.ts';

const parseLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const recordsOf = (path) => parseLines(readFileSync(fixture(path), 'utf8'));
const records = parseLines(commandsTrace([['status']], [['build'], 'it broke']));
const read = (text) => reportOfFiles({ 'a.json': text });
const withoutLines = (report) => JSON.stringify(report, (key, value) => (key === 'line' ? undefined : value));

test.each([
  ['context', records],
  ['governed', deployment()],
  ['agbrowse', recordsOf('agbrowse/mcp-session/mcp.jsonl')],
  ['otlp', recordsOf('otlp/release-notes-fails/traces.jsonl')],
  ['claude-code', recordsOf('claude-code/api-overloaded/session.jsonl')],
  [
    'codex',
    recordsOf(
      'codex/subagent-finds-cause/rollout-2026-03-14T09-00-12-0199c0de-0000-7000-8000-000000000002.jsonl',
    ),
  ],
])('an array of %s records reads like their lines, in any layout', async (_, items) => {
  const indented = JSON.stringify(items, null, 2);
  const layouts = [
    indented,
    indented.replace(/^ +/gm, ''),
    JSON.stringify(items),
    `[${items.map((item) => JSON.stringify(item, null, 2)).join(', ')}]`,
    `[ ${items.map((item) => JSON.stringify(item)).join('\n, ')}\n]`,
  ];
  const expected = withoutLines(await read(jsonLines(items)));
  for (const text of layouts) expect(withoutLines(await read(text))).toBe(expected);
});

test('a torn item costs that item, and is named by its own line', async () => {
  const lines = JSON.stringify(records, null, 2).split('\n');
  const second = lines.indexOf('  {', 2);
  lines.splice(second + 3, lines.indexOf('  {', second + 1) - second - 3);
  const [source] = (await read(lines.join('\n'))).sources;
  expect(source).toMatchObject({ records: 3, damaged: 1 });
  expect(source.problems).toContainEqual(expect.objectContaining({ code: 'torn-record', line: second + 1 }));
});

test('an array that is never closed keeps its items, and is damaged', async () => {
  expect(await read(JSON.stringify(records, null, 2).slice(0, -1))).toMatchObject({
    complete: false,
    sources: [{ records: 4, damaged: 1 }],
  });
});

test('a followed array gives its items before it is closed', async () => {
  const text = JSON.stringify(records, null, 2);
  const cut = text.lastIndexOf('  {');
  const file = join(folderWith({ 'a.json': text.slice(0, cut) }), 'a.json');
  const { live } = await following([file]);
  expect(live.report.sources).toMatchObject([{ records: 3, damaged: 0 }]);
  appendFileSync(file, text.slice(cut));
  await soon(() => live.report).toEqual(await read(text));
});
