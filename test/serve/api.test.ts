import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, failure, user } from '../support/claude-code.ts';
import { jsonOf } from '../support/command.ts';
import { fixture, folderWith } from '../support/files.ts';
import { projectWith } from '../support/project.ts';
import { growingSession } from '../support/served-page.ts';
import { serve } from '../support/server.ts';
import { SESSION_PROJECT, writeSession } from '../support/session.ts';
import { DEMO, governedCall } from '../support/traces.ts';

const SOON = { timeout: 20_000 };
const PROJECT = {
  ...SESSION_PROJECT,
  'AGENTS.md': 'Keep commits small.\n',
  '.claude/commands/ship.md': 'Tag the release.\n',
  'notes/misplaced.md': 'Round to whole cents.\n',
  'node_modules/money/CLAUDE.md': 'Never use floats.\n',
  '~/.claude/CLAUDE.md': 'Be brief.\n',
};

test('/api/runs gives the JSON of the runs command', async () => {
  const { json } = await serve([fixture('governed')]);
  const all = await json('/api/runs');
  expect(all).toEqual(jsonOf('runs', fixture('governed')));
  expect(await json('/api/runs?actor=&io=false')).toEqual(all);
  expect(await json('/api/runs?actor=nobody')).toEqual({ runs: [] });

  const narrowed = await json('/api/runs?actor=ai&io=true');
  expect(narrowed).toEqual(jsonOf('runs', fixture('governed'), '--actor', 'ai', '--io'));
  expect(narrowed.runs.length).toBeGreaterThan(0);
  expect(narrowed.runs.length).toBeLessThan(all.runs.length);
});

test('/api/runs/:id finds each run by its id, and by a trace id that is its alone', async () => {
  const { json } = await serve([fixture()]);
  const { runs } = await json('/api/runs?io=true');
  const runAt = (id) => json(`/api/runs/${encodeURIComponent(id)}?io=true`);
  for (const run of runs) expect(await runAt(run.id)).toEqual(run);

  const { id, traceId } = runs.find(({ sources }) => sources[0].includes('nightly-eval'));
  expect((await runAt(traceId)).error.code).toBe('ambiguous_id');
  const alone = await serve([fixture('agbrowse', 'nightly-eval'), '--run', id]);
  expect(await alone.json(`/api/runs/${traceId}`)).toMatchObject({ id, traceId });
});

test('each instruction route gives the JSON of the instructions command', async () => {
  const { root, home } = projectWith(PROJECT);
  const { json } = await serve(['--instructions', root], { env: { HOME: home } });
  const [{ spanId }] = (await json('/api/instructions/search?q=integers')).matches;
  for (const [route, ...args] of [
    ['graph', 'graph'],
    ['effective?agent=codex&workdir=api', 'effective', '--agent', 'codex', '--workdir', 'api'],
    ['effective?targetPath=web/a.js&commandName=ship', 'effective', '--target=web/a.js', '--command=ship'],
    ['effective?workdir=node_modules/money', 'effective', '--workdir', 'node_modules/money'],
    [`trace?spanId=${encodeURIComponent(spanId)}`, 'trace', spanId],
    ['trace?path=CLAUDE.md:3', 'trace', 'CLAUDE.md:3'],
    ['search?q=whole+cents', 'search', 'whole cents'],
    ['source?path=notes/misplaced.md', 'source', 'notes/misplaced.md'],
    ['source?path=~/.claude/CLAUDE.md', 'source', '~/.claude/CLAUDE.md'],
  ]) {
    const expected = jsonOf('instructions', ...args, '--root', root, '--home', home);
    expect(await json(`/api/instructions/${route}`), route).toEqual(expected);
  }
});

test('a sessionId answers for that run, unless another agent is named', async () => {
  const [log, root] = [writeSession(), folderWith(PROJECT)];
  const { json } = await serve([log, '--instructions', root, '--no-home']);
  const [{ id }] = (await json('/api/runs')).runs;
  const effective = (...flags) => jsonOf('instructions', 'effective', '--root', root, '--no-home', ...flags);

  const route = `/api/instructions/effective?sessionId=${id}`;
  expect(await json(route)).toEqual(effective('--session', log));
  expect(await json(`${route}&agent=claude`)).toEqual(effective('--session', log));
  expect(await json(`${route}&agent=codex`)).toEqual(effective('--agent', 'codex'));
});

test.each(['CLAUDE.md', 'CLAUDE.local.md', 'notes/misplaced.md', 'web/AGENTS.md', '~/.claude/CLAUDE.md'])(
  'an answer follows the writing and removal of %s',
  async (path) => {
    const { root, home } = projectWith(PROJECT);
    const { json } = await serve(['--instructions', root, '--home', home]);
    const found = async () => (await json('/api/instructions/search?q=walrus')).matches.map((it) => it.path);
    const file = path.startsWith('~') ? join(home, path.slice(1)) : join(root, path);

    expect(await found()).toEqual([]);
    writeFileSync(file, 'Feed the walrus.\n');
    await expect.poll(found, SOON).toEqual([path]);
    rmSync(file);
    await expect.poll(found, SOON).toEqual([]);
  },
);

test('/api/events names the runs that came, changed and went', async () => {
  const folder = folderWith({ 'a.json': governedCall({ runId: 'a' }) });
  const events = await (await serve([folder])).listen('/api/events');
  const write = (payload) => writeFileSync(join(folder, 'b.json'), JSON.stringify(governedCall(payload)));
  const told = (change) =>
    expect
      .poll(() => events, SOON)
      .toContainEqual({ event: 'runs', data: { added: [], changed: [], removed: [], ...change } });

  write({ runId: 'b' });
  await told({ added: ['b'] });
  write({ runId: 'b', capability: 'mail.send' });
  await told({ changed: ['b'] });
  rmSync(join(folder, 'b.json'));
  await told({ removed: ['b'] });
  expect(events[0]).toEqual({ event: 'status', data: { stale: false, notes: [] } });
});

test.each([
  ['a key', (secret) => [call('a', 'Login', { password: secret })]],
  ['an error', (secret) => [call('a', 'Login', {}), failure('a', `Refused password=${secret}`)]],
])('the instruction routes mask a secret from the moment that %s names it', async (_, naming) => {
  const secret = 'plum-orchard-ladder';
  const root = folderWith({ 'CLAUDE.md': `Log in with ${secret}.\n`, 'notes.md': `Log in: ${secret}.\n` });
  const folder = folderWith();
  const { ask, json } = await serve([folder, '--instructions', root]);
  const routes = ['effective', 'source?path=CLAUDE.md', 'source?path=notes.md', 'search?q=Log'];
  const answers = () =>
    Promise.all(routes.map(async (route) => (await ask(`/api/instructions/${route}`)).body));
  for (const answer of await answers()) expect(answer).toContain(secret);

  growingSession([user('Go.'), ...naming(secret)], { folder });
  await expect.poll(async () => (await json('/api/runs')).runs, SOON).toHaveLength(1);
  for (const answer of await answers()) {
    expect(answer).not.toContain(secret);
    expect(answer).toContain('[redacted');
  }
});

test('/api/events tells of an edited instruction file: stale, then changed', async () => {
  const root = folderWith(SESSION_PROJECT);
  const events = await (await serve(['--instructions', root])).listen('/api/events');
  writeFileSync(join(root, 'CLAUDE.md'), 'Skip the tests.\n');
  const story = () => events.map(({ event, data }) => (data.stale ? 'stale' : event)).join(' ');
  await expect.poll(story, SOON).toMatch(/^status stale .*instructions/);
  await expect.poll(() => events.findLast(({ event }) => event === 'status').data.stale, SOON).toBe(false);
});

test('a bad request gets a 4xx that names the cause', async () => {
  const root = folderWith(PROJECT);
  const { ask, json } = await serve([DEMO, '--instructions', root, '--redact', 'Initech']);
  const [{ id }] = (await json('/api/runs')).runs;
  for (const [request, status, code, cause] of [
    ['GET /api/runs?actors=ai', 400, 'unknown_parameter', '"actors"; this route takes actor, io'],
    ['GET /api/runs?__proto__=1', 400, 'unknown_parameter', '"__proto__"'],
    ['GET /api/runs?Initech=1', 400, 'unknown_parameter', /^(?!.*Initech)/],
    ['GET /api/runs?io=true&io=true', 400, 'repeated_parameter', 'io only once'],
    ['GET /api/runs?io=yes', 400, 'bad_parameter', 'io must be one of true, false'],
    ['GET /api/runs/nothing', 404, 'not_found', 'No run has that id'],
    ['GET /api/runs/%E0%A4%A', 404, 'not_found', 'No run has that id'],
    ['GET /api/events?since=1', 400, 'unknown_parameter', 'takes none'],
    ['GET /api/instructions/graph?q=cents', 400, 'unknown_parameter', '"q"'],
    ['GET /api/instructions/graph?agent=clod', 400, 'bad_parameter', 'agent must be one of claude'],
    ['GET /api/instructions/graph?workdir=..', 400, 'bad_parameter', 'inside the project'],
    ['GET /api/instructions/graph?targetPath=a%00', 400, 'bad_parameter', 'targetPath holds a NUL'],
    ['GET /api/instructions/graph?sessionId=nothing', 404, 'not_found', 'No run has that id'],
    [
      `GET /api/instructions/graph?sessionId=${id}`,
      400,
      'bad_parameter',
      'Claude Code, Codex or Gemini CLI session',
    ],
    ['GET /api/instructions/search', 400, 'missing_parameter', 'needs q'],
    ['GET /api/instructions/search?q=+', 400, 'missing_parameter', 'needs q'],
    ['GET /api/instructions/trace', 400, 'missing_parameter', 'needs spanId or path'],
    ['GET /api/instructions/trace?spanId=a&path=b', 400, 'bad_parameter', 'not both'],
    ['GET /api/instructions/trace?spanId=nothing', 404, 'not_found', 'is called nothing'],
    ['GET /api/instructions/source?path=', 400, 'missing_parameter', 'needs path'],
    ['GET /api/instructions/constructor', 404, 'unknown_route', '/api/instructions/graph'],
    ['GET /CLAUDE.md', 404, 'unknown_route', 'no such route'],
    ['DELETE /api/runs/a', 405, 'wrong_method', 'takes GET, not DELETE'],
    ['OPTIONS /api/runs', 405, 'wrong_method', 'takes GET, not OPTIONS'],
    ['GET /page/refresh', 405, 'wrong_method', 'takes POST, not GET'],
  ]) {
    const [method, path] = request.split(' ');
    const answer = await ask(path, { method });
    expect([answer.status, JSON.parse(answer.body)], request).toEqual([
      status,
      { error: { code, message: expect.any(String) } },
    ]);
    expect(JSON.parse(answer.body).error.message, request).toMatch(cause);
    expect(answer.body).not.toContain(root);
  }
  expect((await ask('/api/runs', { method: 'POST' })).headers.allow).toBe('GET, HEAD');
});

test('the instruction routes say when the server has no project', async () => {
  expect(await (await serve([DEMO])).json('/api/instructions/graph')).toEqual({
    error: { code: 'no_instructions', message: 'Start the server with --instructions DIR.' },
  });
});
