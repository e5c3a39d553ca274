import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FORMATS } from '../../src/formats/index.ts';
import { load } from '../../src/load/load.ts';
import { folderWith } from '../support/files.ts';
import { following, soon } from '../support/live.ts';
import { tarOf, zipOf, zstdOf } from '../support/packing.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';
import { commandsTrace } from '../support/traces.ts';

const trace = commandsTrace([['status']], [['build'], 'it broke']);
const lines = trace.trimEnd().split('\n');
const TIME = '2026-02-03T04:05:06.7654321Z';
const behind = (prefix, all = lines) => all.map((line) => `${prefix}${line}\n`).join('');
const inHalves = (write) => lines.map((line) => write(line.slice(0, 50), line.slice(50))).join('');
const utf16 = Buffer.from(`\uFEFF${trace.replaceAll('\n', '\r\n')}`, 'utf16le');
const junit = (body) =>
  `<?xml version="1.0"?>\n<testsuite><testcase name="pays">${body}</testcase></testsuite>`;
const WHOLE = { outcome: 'failed', complete: true, sources: [{ records: 4, damaged: 0 }] };

const FORMS = {
  'UTF-16': utf16,
  'big-endian UTF-16': Buffer.from(utf16).swap16(),
  zstd: zstdOf(trace),
  'UTF-16 in a tar.gz in a zip': zipOf([['a.tgz', gzipSync(tarOf([['t', utf16]]))]]),
  'a GitHub log': `\uFEFF${behind(`${TIME} `)}`,
  'the output of gh': behind(`evals (ubuntu, 20)\tRun npm test\t${TIME} `),
  'a GitLab log': inHalves((start, rest) => `${TIME} 01O \x1b[0K${start}\n${TIME} 01O+${rest}\n`),
  'a coloured log': behind(`\x1b[32m${TIME} `).replaceAll('\n', '\x1b[0m\r\n'),
  'a Jenkins log': behind(`[${TIME}] `),
  'the output of Compose': behind(`agent-1  | ${TIME} `),
  'the output of a Docker build': behind('#14 3.207 '),
  "a container runtime's file": inHalves(
    (start, rest) => `${TIME} stdout P ${start}\n${TIME} stdout F ${rest}\n`,
  ),
  "Docker's file": inHalves((start, rest) =>
    behind(
      '',
      [start, `${rest}\n`].map((log) => JSON.stringify({ log, stream: 'stdout', time: TIME })),
    ),
  ),
  'indented records in a log': behind(
    `${TIME} `,
    lines.flatMap((line) => JSON.stringify(JSON.parse(line), null, 2).split('\n')),
  ),
  'the end of a long log': 'fetching a package\n'.repeat(5000) + trace,
  'a log in which others print too': behind(
    `${TIME} `,
    lines.flatMap((line) => [
      'with: {"a":1}',
      '{ a: 1 }',
      '{"level":30}',
      ...Array(600).fill('ok'),
      line,
      'done',
    ]),
  ),
};

test.each(Object.entries(FORMS))(
  'a trace as %s is read, named, in a folder and followed',
  async (_, bytes) => {
    const folder = folderWith({ job: bytes });
    expect(await reportOf(folder)).toMatchObject(WHOLE);
    expect(await reportOf(join(folder, 'job'))).toMatchObject(WHOLE);
    expect((await following([folder])).live.report).toEqual(await reportOf(folder));
  },
);

test.each([
  ['end', lines[1].slice(0, 60)],
  ['start', lines[1].slice(20)],
])('a record in a log that lost its %s is damage', async (_, torn) => {
  const { sources } = await reportOfFiles({ job: behind(`${TIME} `, lines.with(1, torn)) });
  expect(sources[0].problems).toContainEqual(expect.objectContaining({ code: 'torn-record', line: 2 }));
});

describe('a file that gives nothing', () => {
  const loadBoth = async (files) => {
    const folder = folderWith({ 'ok.jsonl': trace, ...files });
    return [await load([folder]), await load(readdirSync(folder).map((name) => join(folder, name)))];
  };

  test.each([
    ['other.jsonl', '{"who":"knows"}\n', 'unusable-path'],
    ['OTHER.NDJSON', 'plain words\n', 'unusable-path'],
    ['spans.pb', Buffer.from([8, 0, 1, 0]), 'unusable-path'],
    ['other.gz', gzipSync('plain words'), 'unusable-path'],
    ['app.log', 'INFO [main] {"type":"event_msg","payload":{}}\n', 'unusable-path'],
    ['died.jsonl', '', 'unusable-path'],
  ])('is named in the report if it looks like a log: %s', async (path, content, code) => {
    for (const { report, skipped } of await loadBoth({ [path]: content })) {
      expect(report.complete).toBe(false);
      expect(report.sources.find((source) => source.path === path).problems).toMatchObject([{ code }]);
      expect(skipped).toEqual({ named: [], others: 0 });
    }
  });

  test('is otherwise counted, or warned of if it was named, and leaves no mark', async () => {
    const [inFolder, named] = await loadBoth({
      'stderr.txt': '',
      'notes.md': '# Notes',
      'index.html': '<html></html>',
      'tsconfig.json': '{ // strict\n}',
      'video.webm': Buffer.alloc(5000, '\0\n'),
    });
    for (const { report } of [inFolder, named]) expect(report).toMatchObject(WHOLE);
    expect(inFolder.skipped).toEqual({ named: [], others: 5 });
    expect(named.skipped.named).toHaveLength(5);
    expect(named.skipped.named[2]).toMatch(/^Skipped .*stderr.txt: it is empty\.$/);
  });

  test('is an error if nothing else was named', async () => {
    await expect(reportOf(join(folderWith({ 'a.txt': '' }), 'a.txt'))).rejects.toThrow('a.txt: it is empty');
  });
});

test.each([
  ['failed', '<failure message="no"/>'],
  ['ok', ''],
])('results with no trace are %s, as a path, an option or both', async (outcome, body) => {
  const path = join(folderWith({ results: junit(body) }), 'results');
  const report = await reportOf([], { results: [path] });
  expect(report).toMatchObject({ outcome, sources: [{ format: 'junit', records: 1 }] });
  expect(await reportOf(path)).toEqual(report);
  expect(await reportOf(path, { results: [path] })).toEqual(report);
  expect((await following([path], { results: [path] })).live.report).toEqual(report);
});

test('results are read from an archive', async () => {
  const members = [
    ['a/junit.xml', junit('<failure message="no"/>')],
    ['coverage.xml', '<coverage/>'],
  ];
  const path = join(folderWith({ 'ci.zip': zipOf(members) }), 'ci.zip');
  expect(await reportOf([], { results: [path] })).toMatchObject({
    outcome: 'failed',
    sources: [{ path: 'ci.zip/a/junit.xml', format: 'junit' }],
  });
});

describe('a followed file', () => {
  test.each([20_000, 9_000_000])('is read again when its middle is rewritten, %i bytes in', async (size) => {
    const padded = (text) => `${' '.repeat(size)}\n${text}${' '.repeat(size)}\n`;
    const file = join(folderWith({ 't.jsonl': padded(trace) }), 't.jsonl');
    const { live } = await following([file]);
    writeFileSync(file, `${padded(trace.replaceAll('status', 'submit'))}\n`, { flag: 'r+' });
    await soon(() => live.report.runs[0].steps[0].name).toBe('submit');
  });

  test('may be UTF-16 that grows by any number of bytes', async () => {
    const file = join(folderWith({ t: utf16.subarray(0, 1) }), 't');
    const { live } = await following([file]);
    const cut = 2 * (lines[0].length + 10) + 1;
    appendFileSync(file, utf16.subarray(1, cut));
    await soon(() => live.report.sources).toMatchObject([{ records: 1 }]);
    appendFileSync(file, utf16.subarray(cut));
    await soon(() => live.report).toMatchObject(WHOLE);
  });

  test('may be an archive that is replaced', async () => {
    const file = join(folderWith({ 'a.zip': zipOf([['one.jsonl', trace]]) }), 'a.zip');
    const { live } = await following([file]);
    writeFileSync(file, zipOf([['two.jsonl', commandsTrace([['status']])]]));
    await soon(() => live.report).toMatchObject({
      runs: [{ steps: [{}] }],
      sources: [{ path: 'a.zip/two.jsonl' }],
    });
  });
});

test('a format sees documents, the items of arrays, and the files that it decodes', async () => {
  const seen = [];
  FORMATS.push({
    name: 'probe',
    recognises: (record, path) => 'probe' in record && path.startsWith('job/'),
    recognisesRemnant: () => false,
    otherFiles: {
      claims: (path) => path.endsWith('/score.txt'),
      decode: (bytes) => [{ probe: Number(bytes) }],
    },
    createReducer: () => ({
      push: ({ probe }, { path }, line, index) => seen.push([path, probe, line, index]),
      finish: () => ({ runs: [], remarks: [] }),
    }),
  });
  onTestFinished(() => void FORMATS.pop());
  const job = zipOf([
    ['a.traj', '{\n  "probe": [NaN, "NaN \\" NaN", -Infinity]\n}'],
    ['list', '[\n  {"probe": 1},\n  {"probe": 2}\n]\n[{"probe":3},{"probe":4}]'],
    ['score.txt', '0.5\n'],
  ]);
  await reportOfFiles({ job, 'ok.jsonl': trace });
  expect(seen).toEqual([
    ['job/a.traj', [null, 'NaN " NaN', null], 1, undefined],
    ['job/list', 1, 2, 0],
    ['job/list', 2, 3, 1],
    ['job/list', 3, 5, 0],
    ['job/list', 4, 5, 1],
    ['job/score.txt', 0.5, 1, undefined],
  ]);
});
