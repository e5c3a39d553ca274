import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { constants, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { load } from '../../src/load/load.ts';
import { output, run } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { following, soon } from '../support/live.ts';
import { zipOf } from '../support/packing.ts';
import { reportOf, reportOfFiles } from '../support/reports.ts';
import { commandsTrace, STORIES } from '../support/traces.ts';

const trace = commandsTrace([['status']], [['build'], 'it broke']);
const lines = trace.split(/(?<=\n)/);
const withoutGz = (report) => JSON.parse(JSON.stringify(report).replaceAll('.gz', ''));

/** Their runs are told apart by path, and `a.json.gz` may hold another run than the `a.json` beside it. */
const WITHOUT_OWN_IDS = /^(?:harbor|messages|swe-agent|tau)\//;
const withNumberedRuns = (report) =>
  JSON.parse(
    report.runs.reduce((json, { id }, index) => json.replaceAll(id, `run-${index}`), JSON.stringify(report)),
  );

function packedCopyOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  // A session is named after its folder.
  const name = basename(folder);
  const packed = files.map((path) => [
    join(name, `${relative(folder, path)}.gz`),
    gzipSync(readFileSync(path)),
  ]);
  return join(folderWith(Object.fromEntries(packed)), name);
}

test.each(STORIES)('%s reads the same with each file packed', async (story) => {
  const read = async (path) => {
    const report = withoutGz(await reportOf(path));
    return WITHOUT_OWN_IDS.test(story) ? withNumberedRuns(report) : report;
  };
  expect(await read(packedCopyOf(fixture(story)))).toEqual(await read(fixture(story)));
});

test('a named session brings its packed subagents', async () => {
  const story = fixture('claude-code/rounding-fixed');
  const report = await reportOf(join(packedCopyOf(story), 'session.jsonl.gz'));
  expect(report.sources).toHaveLength(3);
  expect(withoutGz(report)).toEqual(withoutGz(await reportOf(join(story, 'session.jsonl'))));
});

test('standard input may be packed, in several members that part within a line', () => {
  const input = Buffer.concat([
    gzipSync(trace.slice(0, 300)),
    gzipSync(trace.slice(300)),
    Buffer.alloc(600_000),
  ]);
  expect(output(['-', '--format', 'json'], { input })).toBe(
    output(['-', '--format', 'json'], { input: trace }),
  );
});

test.each(['json', 'html'])('a packed %s report is read', async (format) => {
  const stored = output(['-', '--format', format, '-o', '-'], { input: trace });
  const cwd = folderWith({ plain: stored, packed: gzipSync(stored) });
  expect(await reportOf(join(cwd, 'packed'))).toEqual(await reportOf(join(cwd, 'plain')));
});

test('packed results find a packed trace by its name, or by the path that it had', async () => {
  const xml = `<testsuite><testcase name="login"/><testcase name="pay"><properties>
    <property name="trace" value="/elsewhere/second.jsonl"/></properties></testcase></testsuite>`;
  const folder = folderWith({
    'login.jsonl.gz': gzipSync(trace),
    'second.jsonl.gz': gzipSync(readFileSync(fixture('otlp/killed-mid-search/traces.jsonl'))),
    'junit.xml.gz': gzipSync(xml),
  });
  const { runs } = await reportOf(folder, { results: [join(folder, 'junit.xml.gz')] });
  expect(runs.map(({ title }) => title).sort()).toEqual(['login', 'pay']);
});

test('a file cut between two records keeps them, and is damaged at the line that was lost', async () => {
  const cut = gzipSync(lines[0] + lines[1], { finishFlush: constants.Z_SYNC_FLUSH });
  expect(await reportOfFiles({ 'a.gz': cut })).toMatchObject({
    complete: false,
    sources: [{ records: 2, problems: [{ line: 3, message: expect.stringContaining('gzip data is cut') }] }],
  });
});

test('no cut and no changed checksum passes as complete', async () => {
  const whole = gzipSync(trace);
  const broken = Array.from({ length: whole.length - 2 }, (_, size) => whole.subarray(0, size + 2));
  broken.push(Buffer.from(whole).fill(0, whole.length - 8, whole.length - 4));
  const { sources } = await reportOfFiles(
    Object.fromEntries(broken.map((bytes, index) => [`${index}.gz`, bytes])),
  );
  expect(sources.filter(({ damaged }) => damaged > 0)).toHaveLength(broken.length);
});

test('a followed file is read again whole when it changes', async () => {
  const file = join(folderWith({ 'a.gz': gzipSync(lines[0] + lines[1]) }), 'a.gz');
  const { live } = await following([file]);
  expect(live.report.sources).toMatchObject([{ records: 2, damaged: 0 }]);
  appendFileSync(file, gzipSync(lines[2] + lines[3]));
  await soon(() => live.report).toEqual((await load([file])).report);
  writeFileSync(file, lines[0]);
  await soon(() => live.report.sources).toMatchObject([{ records: 1 }]);
});

test.each([[['-o', 'out.html']], [['runs']], [['ci', '--out-dir', 'out']]])(
  '%j reads an archive from standard input, and tells what it skipped',
  (command) => {
    const input = zipOf([
      ['a.jsonl', trace],
      ['a.png', 'picture'],
      ['README.md', ''],
    ]);
    const cwd = folderWith({ 'stderr.txt': '' });
    const { status, stdout, stderr } = run([...command, '-', 'stderr.txt', '--fail-on', 'failed'], {
      cwd,
      input,
    });
    expect(stderr).toContain(
      'Warning: Skipped stderr.txt: it is empty.\nSkipped 2 more files with no trace.\n',
    );
    expect(status, stdout).toBe(1);
  },
);
