import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { embeddedJson, writeHtml } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { projectWith } from '../support/project.ts';
import { serve } from '../support/server.ts';
import { SESSION_PROJECT, writeSession } from '../support/session.ts';
import { governedCall } from '../support/traces.ts';

const SOON = { timeout: 20_000 };
const PROJECT = { ...SESSION_PROJECT, '~/.claude/CLAUDE.md': 'Address me as captain.\n' };

async function growingTrace() {
  const folder = folderWith({ 'first.json': governedCall({ runId: 'first' }) });
  const server = await serve([folder]);
  async function add(runId) {
    writeFileSync(join(folder, `${runId}.json`), JSON.stringify(governedCall({ runId })));
    await expect.poll(async () => (await server.json(`/api/runs/${runId}`)).id, SOON).toBe(runId);
  }
  return { ...server, add, revision: async () => (await server.json('/page/state')).revision };
}

const typesOf = (events) => events.map(({ data }) => data.type);
const patchesIn = (events) => events.filter(({ data }) => data.type === 'patch');

test('a page that is behind gets the patches that it missed, also when it reconnects', async () => {
  const { listen, add, revision } = await growingTrace();
  const stream = `/page/stream?revision=${await revision()}`;
  const present = await listen(stream);
  await add('second');
  await add('third');
  const last = await revision();
  await expect.poll(() => patchesIn(present).at(-1)?.id, SOON).toBe(last);
  const [first, ...rest] = patchesIn(present);
  expect(rest.length).toBeGreaterThan(0);

  const late = await listen(stream);
  const back = await listen(stream, { headers: { 'Last-Event-ID': first.id } });
  await expect.poll(() => late.slice(1), SOON).toEqual([first, ...rest]);
  await expect.poll(() => back.slice(1), SOON).toEqual(rest);
});

test('changes that no page heard become one patch', async () => {
  const { listen, add, revision } = await growingTrace();
  const before = await revision();
  await add('second');
  await add('third');
  const events = await listen(`/page/stream?revision=${before}`);
  await expect.poll(() => typesOf(events), SOON).toEqual(['status', 'patch']);
  expect(events[1].data.revision).toBe(await revision());
});

test('a page from another server is reset', async () => {
  const [one, other] = await Promise.all([growingTrace(), growingTrace()]);
  const events = await other.listen(`/page/stream?revision=${await one.revision()}`);
  await expect.poll(() => typesOf(events), SOON).toEqual(['status', 'reset']);
});

test('HEAD on a stream ends', async () => {
  const { ask } = await growingTrace();
  expect(await ask('/api/events', { method: 'HEAD' })).toMatchObject({ status: 200, body: '' });
});

test('a refresh has read the inputs by the time it answers', async () => {
  const root = folderWith(SESSION_PROJECT);
  const { ask, json } = await serve(['--instructions', root]);
  const matches = async () => (await json('/api/instructions/search?q=walrus')).matches;
  expect(await matches()).toEqual([]);
  writeFileSync(join(root, 'CLAUDE.md'), 'Feed the walrus.\n');
  expect((await ask('/page/refresh', { method: 'POST' })).status).toBe(204);
  expect(await matches()).toHaveLength(1);
});

test.each([
  [[], 'vscode://file{path}:{line}'],
  [['--editor', 'zed'], 'zed://file{path}:{line}'],
])('%j links to %s', async (flags, link) => {
  const { root, home } = projectWith(PROJECT);
  const { listen } = await serve(['--instructions', '.', '--home', home, ...flags], { cwd: root });
  const events = await listen('/page/stream');
  await expect.poll(() => events[0]?.data.editor, SOON).toEqual({ link, root: realpathSync(root), home });
});

test.each([
  ['nothing personal', () => [], false],
  ['what the flags ask for', (home) => ['--home', home, '--include-content', '--target', 'api/a.js'], true],
])('a saved report has the bytes that the command writes: %s', async (_, flagsFor, isPersonal) => {
  const { root, home } = projectWith(PROJECT);
  const args = [writeSession(), '--instructions', root, ...flagsFor(home)];
  const { headers, body } = await (await serve(args, { env: { HOME: home } })).ask('/report.html');
  expect(headers['content-disposition']).toBe('attachment; filename="trace-report.html"');
  expect(body === writeHtml(...args).html).toBe(true);
  expect(/captain|teapot/.test(embeddedJson(body).join())).toBe(isPersonal);
});

test('saving is refused where the command would refuse, with no absolute path', async () => {
  const { status, body } = await (await serve([join(folderWith(), 'later')])).ask('/report.html');
  expect([status, JSON.parse(body).error.code]).toEqual([409, 'unusable_input']);
  expect(JSON.parse(body).error.message).toMatch(/^[^/]* later\b[^/]*$/);
});
