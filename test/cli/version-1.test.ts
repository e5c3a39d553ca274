/*
 * The files in fixtures/reports stand for the reports that people have kept. NEVER regenerate, reformat or
 * edit them: if a test here fails, the change has broken those reports. For a new field, add a new file.
 */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { jsonOf, output, writeHtml } from '../support/command.ts';
import { fixture } from '../support/files.ts';
import { fieldsMissingFrom } from '../support/schema-fields.ts';

const REPORT = fixture('reports', 'version-1.json');
/** The data blocks of a page, without its markup and script. The JSON of the same name is what they hold. */
const PAGE = fixture('reports', 'version-1-page.html');
const PAGE_AS_JSON = fixture('reports', 'version-1-page.json');
/** The same for a page with a block of hashes. */
const GRAPH = fixture('reports', 'version-1-graph.html');
const GRAPH_AS_JSON = fixture('reports', 'version-1-graph.json');
/** The rare fields that the others lack. */
const RARE = fixture('reports', 'version-1-rare.json');
const UNTRUSTED = fixture('reports', 'version-1-untrusted.json');
/** Calls, findings, harnesses' verdicts and history; and a broken instruction. */
const SUITE = fixture('reports', 'version-1-suite.json');
const RULES = fixture('reports', 'version-1-rules.json');

const JSON_REPORTS = readdirSync(fixture('reports'))
  .filter((name) => name.endsWith('.json'))
  .map((name) => fixture('reports', name));

const stored = (path) => JSON.parse(readFileSync(path, 'utf8'));

test.each([
  ['4db0defc2de4bbad40bbd2e48c367a5616504c8135133585ab887c559692efe3', [REPORT, PAGE, PAGE_AS_JSON]],
  ['4ebb9d9de3b642790d5cc0698670dc64bce72fa15e7fdae0133ae52eb3ad8c64', [GRAPH, GRAPH_AS_JSON]],
  ['62c3672e83b368111a1f40247f8340734c887d0f6a33a152e25b690dfa38bb55', [RARE]],
  ['f9847112a3d3897be99d57804621db070863b90ac3834390fb5800db280d37b7', [UNTRUSTED]],
  ['438a4880e5554cce61396c1b7d5ba8f624ed2f14092c3e2a551196bedc1edbb7', [SUITE, RULES]],
])('the files are as they were written: %s', (digest, paths) => {
  const hash = createHash('sha256');
  for (const path of paths) hash.update(readFileSync(path));
  expect(hash.digest('hex')).toBe(digest);
});

test('each field of the schema is in one of the reports', () => {
  expect(fieldsMissingFrom(JSON_REPORTS.map(stored))).toEqual([]);
});

// A later release may add a field, but not lose or change one.
test.each(JSON_REPORTS)('JSON report %# opens with every field, and keeps them through a page', (path) => {
  expect(jsonOf(path)).toMatchObject(stored(path));
  expect(jsonOf(writeHtml(path).path)).toMatchObject(stored(path));
});

test('a page opens with every field', () => {
  expect(jsonOf(PAGE)).toMatchObject(stored(PAGE_AS_JSON));
  expect(jsonOf(GRAPH)).toMatchObject(stored(GRAPH_AS_JSON));
});

test('a report can be listed, and is a baseline that equals itself', () => {
  const listed = output(['runs', REPORT, '--io']);
  for (const { title } of stored(REPORT).runs) expect(listed).toContain(title);
  expect(jsonOf('diff', REPORT, REPORT).identical).toBe(true);
});
