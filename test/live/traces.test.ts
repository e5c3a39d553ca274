import { execFileSync } from 'node:child_process';
import fs, {
  appendFileSync,
  cpSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { follow } from '../../src/serve/follow/index.ts';
import { Inputs } from '../../src/serve/follow/inputs.ts';
import { load } from '../../src/load/load.ts';
import { fixture, folderWith } from '../support/files.ts';
import { following, soon } from '../support/live.ts';

const STORY = fixture('context/handbook-completes');
const EVENTS = readFileSync(join(STORY, 'events.jsonl'), 'utf8');
const STATE = JSON.parse(readFileSync(join(STORY, 'state.json'), 'utf8'));
const LINES = EVENTS.split(/(?<=\n)/);
const firstLines = (count) => LINES.slice(0, count).join('');
const recordsIn = (live) => live.report.sources.reduce((sum, { records }) => sum + records, 0);
const codesIn = (report) => report.sources.flatMap(({ problems }) => problems.map(({ code }) => code));
const loaded = async (paths, options) => (await load(paths, options)).report;

describe('a growing file', () => {
  test('half a line is waited for, and a whole one needs no newline', async () => {
    const file = join(folderWith({ 'events.jsonl': firstLines(2) + LINES[2].slice(0, 50) }), 'events.jsonl');
    const { live } = await following([file]);
    expect(live.report.sources).toMatchObject([{ records: 2, damaged: 0 }]);
    await soon(() => live.status.notes).toEqual([expect.stringContaining('events.jsonl is not whole')]);
    appendFileSync(file, LINES[2].slice(50, -1));
    await soon(() => recordsIn(live)).toBe(3);
    expect(live.status.notes).toEqual([]);
    appendFileSync(file, `\n${LINES.slice(3).join('')}`);
    await soon(() => live.report).toEqual(await loaded([file]));
  });

  test('a character may be split between two writes', async () => {
    const bytes = Buffer.from(
      readFileSync(fixture('otlp/killed-mid-search/traces.jsonl'), 'utf8').replaceAll('"name":"', '$&é'),
    );
    const cut = bytes.lastIndexOf('é') + 1;
    const file = join(folderWith({ 'a.jsonl': bytes.subarray(0, cut) }), 'a.jsonl');
    const { live } = await following([file]);
    appendFileSync(file, bytes.subarray(cut));
    await soon(() => live.report).toEqual(await loaded([file]));
  });

  test('state.json, rewritten after each event, shows no false loss; a real one shows', async () => {
    // With the clock stopped before the first write, no pause of this process looks like a quiet folder.
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 1000 });
    onTestFinished(() => vi.useRealTimers());
    const folder = folderWith();
    const inputs = new Inputs([folder], {});
    const count = (nextSequence) =>
      writeFileSync(join(folder, 'state.json'), JSON.stringify({ ...STATE, nextSequence }));
    for (const [index, line] of LINES.entries()) {
      appendFileSync(join(folder, 'events.jsonl'), line);
      expect(codesIn((await inputs.update({ project: false })).report)).not.toContain('state-mismatch');
      count(index + 2);
    }
    vi.useRealTimers();
    const { live } = await following([folder]);
    await soon(() => live.report).toEqual(await loaded([folder]));
    count(LINES.length + 5);
    await soon(() => codesIn(live.report)).toEqual(['state-mismatch']);
  });

  test.each([
    ['context/handbook-completes', 'state.json', 'events.jsonl'],
    ['agbrowse/mcp-session', 'web-ai-sessions.json', 'mcp.jsonl'],
  ])('in %s a rewritten %s does not cost a reading of %s', async (story, side, main) => {
    const folder = folderWith();
    cpSync(fixture(story), folder, { recursive: true });
    const inputs = new Inputs([folder], {});
    const before = await inputs.update({ project: false });
    // Emptied unannounced, so that another reading would show.
    writeFileSync(join(folder, main), '');
    writeFileSync(join(folder, side), ` ${readFileSync(join(folder, side), 'utf8')}`);
    const after = await inputs.update({ paths: new Set([join(folder, side)]), project: false });
    expect(after.report).toEqual(before.report);
  });
});

describe.each(['the file', 'its folder'])('naming %s', (named) => {
  const OTHER = readFileSync(fixture('context/docs-build-fails/events.jsonl'));
  const middle = Math.floor(LINES.length / 2);
  test.each(
    Object.entries({
      truncated: (file) => writeFileSync(file, firstLines(3)),
      'rewritten larger': (file) => writeFileSync(file, OTHER, { flag: 'r+' }),
      'rewritten at the same size': (file) =>
        writeFileSync(file, LINES.with(middle, LINES[middle].replace('{', '#')).join(''), { flag: 'r+' }),
      'replaced by a rename': (file) => {
        writeFileSync(`${file}.tmp`, OTHER);
        renameSync(`${file}.tmp`, file);
      },
    }),
  )('a file that is %s is read anew', async (_, change) => {
    const folder = folderWith({ 'events.jsonl': EVENTS });
    const paths = [named === 'the file' ? join(folder, 'events.jsonl') : folder];
    const { live } = await following(paths);
    change(join(folder, 'events.jsonl'));
    await soon(() => live.report).toEqual(await loaded(paths));
  });

  test('it may not exist yet, be deleted with its parents, and come back', async () => {
    const top = folderWith();
    const folder = join(top, 'a/b/c');
    const paths = [named === 'the file' ? join(folder, 'events.jsonl') : folder];
    const { live } = await following(paths);
    for (let round = 0; round < 2; round++) {
      await soon(() => live.status.notes).toEqual([expect.stringMatching(/^Waiting for (c|events.jsonl), /)]);
      expect(live.report.runs).toEqual([]);
      cpSync(STORY, folder, { recursive: true });
      await soon(() => live.report).toEqual(await loaded(paths));
      rmSync(join(top, 'a'), { recursive: true });
    }
  });
});

test('subfolders come and go; dependencies and prose stay out', async () => {
  const folder = folderWith();
  const { live } = await following([folder]);
  writeFileSync(join(folder, 'notes.md'), EVENTS);
  cpSync(STORY, join(folder, 'node_modules/x'), { recursive: true });
  cpSync(fixture('governed/hold-approved'), join(folder, 'one/two'), { recursive: true });
  renameSync(folderWith({ 'deep/events.jsonl': EVENTS }), join(folder, 'moved'));
  await soon(() => live.report).toEqual(await loaded([folder]));
  renameSync(join(folder, 'one'), join(folderWith(), 'away'));
  await soon(() => live.report).toEqual(await loaded([folder]));
  expect(live.report.runs).toHaveLength(1);
});

test('a session that is empty at first gains its subagents', async () => {
  const folder = folderWith({ 'session.jsonl': '' });
  const paths = [join(folder, 'session.jsonl')];
  const { live } = await following(paths);
  expect(live.status.notes).toEqual(['Waiting for a trace in session.jsonl.']);
  appendFileSync(paths[0], readFileSync(fixture('claude-code/rounding-fixed/session.jsonl')));
  await soon(() => live.report.runs).toHaveLength(1);
  cpSync(fixture('claude-code/rounding-fixed/session'), join(folder, 'session'), { recursive: true });
  await soon(() => live.report).toEqual(await loaded(paths));
  expect(live.report.sources).toHaveLength(3);
});

test('a named link is followed to its file, also when it is pointed elsewhere', async () => {
  const folder = folderWith({ 'a/events.jsonl': firstLines(2), 'b/events.jsonl': firstLines(5) });
  const link = join(folder, 'latest');
  symlinkSync('a/events.jsonl', link);
  const { live } = await following([link]);
  appendFileSync(link, LINES[2]);
  await soon(() => recordsIn(live)).toBe(3);
  symlinkSync('b/events.jsonl', `${link}.new`);
  renameSync(`${link}.new`, link);
  await soon(() => recordsIn(live)).toBe(5);
  appendFileSync(link, LINES[5]);
  await soon(() => recordsIn(live)).toBe(6);
});

test('a stored report is followed, and a file that is no trace is a masked note', async () => {
  const file = join(folderWith({ 'orchid.json': { some: 'settings' } }), 'orchid.json');
  const { live } = await following([file], { redact: ['orchid'] });
  expect(live.status.notes).toEqual([expect.stringMatching(/^Cannot read \[redacted.*known trace format/)]);
  writeFileSync(file, JSON.stringify(await loaded([STORY]), null, 2));
  await soon(() => live.report).toEqual(await loaded([file]));
  expect(live.status.notes).toEqual([]);
});

test('--run, --since and --results wait for what they name', async () => {
  const folder = folderWith();
  const [{ id }] = (await loaded([STORY])).runs;
  const options = { run: id, since: '2000-01-01', results: [join(folderWith(), 'junit.xml')] };
  const { live } = await following([folder], options);
  expect(live.status.notes).toEqual([expect.stringContaining('junit.xml'), `Waiting for the run ${id}.`]);
  cpSync(fixture('context'), folder, { recursive: true });
  await soon(() => live.report.runs.map((run) => run.id)).toEqual([id]);
  const all = await following([folder], { results: options.results });
  writeFileSync(options.results[0], '<testsuite><testcase name="builds"><failure/></testcase></testsuite>');
  await soon(() => all.live.report).toEqual(await loaded([folder], { results: options.results }));
  await expect(follow([folder], { since: 'soon' })).rejects.toThrow('Cannot read "soon" as a time');
});

test('standard input and a pipe are refused', async () => {
  const pipe = join(folderWith(), 'pipe');
  execFileSync('mkfifo', [pipe]);
  await expect(follow(['-'])).rejects.toThrow('Cannot follow standard input');
  await expect(follow([pipe])).rejects.toThrow('which is a pipe');
});

test("the system's limit on watchers is a note", async () => {
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('no watchers left'), { code: 'ENOSPC' });
  });
  const { live } = await following([folderWith({ 'events.jsonl': EVENTS })]);
  expect(live.report.runs).toHaveLength(1);
  expect(live.status.notes).toEqual([expect.stringContaining('max_user_watches')]);
});

test('a trace that comes amid many other changes is found', async () => {
  const folder = folderWith();
  const inputs = new Inputs([folder], {});
  await inputs.update({ project: false });
  writeFileSync(join(folder, 'events.jsonl'), EVENTS);
  const gone = Array.from({ length: 300 }, (_, index) => join(folder, `${index}.js`));
  const paths = new Set([...gone, join(folder, 'events.jsonl')]);
  expect((await inputs.update({ paths, project: false })).report).toEqual(await loaded([folder]));
});
