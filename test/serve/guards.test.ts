import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { embeddedJson } from '../support/command.ts';
import { folderWith } from '../support/files.ts';
import { linkTo, projectWith } from '../support/project.ts';
import { serve } from '../support/server.ts';
import { DEMO, governedCall } from '../support/traces.ts';

const SOON = { timeout: 20_000 };
const ROUTES = [
  '/',
  '/report.html',
  '/page/state',
  '/page/stream',
  '/api/events',
  '/api/runs',
  '/api/instructions/graph',
  '/nothing',
];

const fetchedAs = (site, mode, destination) => ({
  'Sec-Fetch-Site': site,
  'Sec-Fetch-Mode': mode,
  'Sec-Fetch-Dest': destination,
});

test('every route refuses a foreign Host, Origin or site', async () => {
  const { ask, port } = await serve([DEMO]);
  for (const [headers, code] of [
    [{ Host: `other.example:${port}` }, 'foreign_host'],
    [{ Host: `localhost.other.example:${port}` }, 'foreign_host'],
    [{ Host: 'localhost' }, 'foreign_host'],
    [{ Host: 'other.example', 'X-Forwarded-Host': `localhost:${port}` }, 'foreign_host'],
    [{ Origin: 'http://other.example' }, 'foreign_origin'],
    [{ Origin: 'null' }, 'foreign_origin'],
    [{ Origin: '' }, 'foreign_origin'],
    [{ Origin: 'http://localhost:1' }, 'foreign_origin'],
    [{ Origin: `https://localhost:${port}` }, 'foreign_origin'],
    [fetchedAs('cross-site', 'no-cors', 'script'), 'cross_site'],
    [fetchedAs('cross-site', 'navigate', 'iframe'), 'cross_site'],
    [fetchedAs('same-site', 'no-cors', 'image'), 'cross_site'],
  ]) {
    for (const [path, method] of [...ROUTES.map((path) => [path, 'GET']), ['/page/refresh', 'POST']]) {
      const { status, body } = await ask(path, { method, headers });
      expect([status, JSON.parse(body).error.code], `${path} ${JSON.stringify(headers)}`).toEqual([
        403,
        code,
      ]);
    }
  }
  const form = { method: 'POST', headers: fetchedAs('cross-site', 'navigate', 'document') };
  expect((await ask('/page/refresh', form)).status).toBe(403);
  const malformed = await ask('/', { headers: { Host: 'a b' } });
  expect([malformed.status, JSON.parse(malformed.body).error.code]).toEqual([400, 'bad_request']);
});

test('its own page, localhost and a followed link are let in', async () => {
  const { ask, port } = await serve([DEMO]);
  for (const headers of [
    { Host: `localhost:${port}`, Origin: `http://localhost:${port}` },
    { Origin: `http://127.0.0.1:${port}`, ...fetchedAs('same-origin', 'cors', 'empty') },
    fetchedAs('none', 'navigate', 'document'),
    fetchedAs('cross-site', 'navigate', 'document'),
  ]) {
    expect((await ask('/', { headers })).status, JSON.stringify(headers)).toBe(200);
  }
});

test('no answer may be shared, sniffed, stored or framed', async () => {
  const { open, port } = await serve([DEMO]);
  for (const path of ROUTES) {
    for (const Origin of [`http://localhost:${port}`, 'http://other.example']) {
      const { headers } = (await open(path, { headers: { Origin } })).destroy();
      expect(Object.keys(headers).join()).not.toContain('access-control');
      expect(headers, path).toMatchObject({
        'cache-control': 'no-store',
        'content-security-policy': "frame-ancestors 'none'",
        'x-content-type-options': 'nosniff',
        'x-frame-options': 'DENY',
      });
    }
  }
});

test('no parameter reaches a file outside the instruction set', async () => {
  const secret = 'The walrus knows.\n';
  const { root } = projectWith({
    'CLAUDE.md': 'See [this](../outside/linked.md), [that](alias.md) and [the code](src/app.js).\n',
    '../outside/linked.md': secret,
    '../outside/hidden.md': secret,
    '../outside/CLAUDE.md': secret,
    '../outside/deep/CLAUDE.md': secret,
    '.env': secret,
    'src/app.js': secret,
    'alias.md': linkTo('../outside/linked.md'),
    'docs/escape.md': linkTo('../../outside/hidden.md'),
    'docs/env.md': linkTo('../.env'),
    'docs/folder': linkTo('../../outside'),
    'node_modules/linked': linkTo('../../outside'),
    'node_modules/leaky/CLAUDE.md': linkTo('../../../outside/hidden.md'),
    'node_modules/greedy/CLAUDE.md': '@../../../outside/hidden.md\n',
    'node_modules/nosy/CLAUDE.md': '@../../.env\n',
  });
  const { ask, json } = await serve(['--instructions', root, '--no-home']);
  const paths = [
    ...[
      '../outside/hidden.md',
      '../outside/linked.md',
      '..%2Foutside%2Fhidden.md',
      '%2e%2e/outside/hidden.md',
    ],
    ...['%252e%252e/outside/hidden.md', '..%5Coutside%5Chidden.md', 'docs/../../outside/hidden.md'],
    ...[join(root, '../outside/hidden.md'), '~/../outside/hidden.md', 'node_modules/../../outside/hidden.md'],
    ...['.env', 'src/app.js', 'alias.md', 'docs/escape.md', 'docs/env.md', 'docs/folder/hidden.md'],
    ...['linked', 'linked/deep', 'leaky', 'greedy', 'nosy'].map((name) => `node_modules/${name}/CLAUDE.md`),
  ];
  const routes = ['source?path=', 'trace?path=', 'trace?spanId=', 'graph?workdir=', 'graph?targetPath='];
  for (const path of paths) {
    for (const route of [...routes, 'search?q=walrus&targetPath=', '../../']) {
      const { status, body } = await ask(`/api/instructions/${route}${path}`);
      expect(status, route + path).toBeLessThan(500);
      expect(body, route + path).not.toContain('knows');
      expect(body, route + path).not.toContain(join(root, '..'));
    }
  }
  expect(embeddedJson((await ask('/')).body).join()).not.toContain('knows');

  // Nor does an answer tell which files there are.
  const answerTo = async (route, name) =>
    JSON.stringify(await json(`/api/instructions/${route}${name}`)).replaceAll(name, '');
  for (const [route, there, absent] of [
    ['source?path=../outside/', 'hidden.md', 'absent.md'],
    ['graph?workdir=node_modules/linked/', 'deep', 'absent'],
  ]) {
    expect(await answerTo(route, there)).toBe(await answerTo(route, absent));
  }
});

test('what the report leaves out of a trace reaches no route', async () => {
  const prompt = 'Draft the quarterly letter to the harbour board';
  const call = (runId) =>
    governedCall({
      runId,
      capability: 'llm.chat',
      actor: { type: 'user', id: 'ada.quill@example.com' },
      input: { messages: [{ role: 'user', content: prompt }], password: 'correct-horse-9931' },
      output: { text: 'Dear members of the board' },
      error: { code: 'REJECTED', message: `quota exhausted for Initech (correct-horse-9931): "${prompt}"` },
    });
  const folder = folderWith({ 'a.json': call('a') });
  const { ask, json, listen } = await serve([folder, '--redact', 'Initech']);
  const { revision } = await json('/page/state');
  const streams = [await listen(`/page/stream?revision=${revision}`), await listen('/api/events')];
  writeFileSync(join(folder, 'Initech.json'), JSON.stringify(call('b')));
  await expect.poll(() => JSON.stringify(streams), SOON).toMatch(/quota exhausted.*"added"/);

  const pages = [(await ask('/')).body, (await ask('/report.html')).body];
  const { blocks } = await json('/page/state');
  for (const text of [
    JSON.stringify(streams),
    ...pages.map((html) => html + embeddedJson(html).join()),
    blocks.map((block) => gunzipSync(Buffer.from(block, 'base64'))).join(),
    (await ask('/api/runs?io=true&actor=ada.quill@example.com')).body,
    (await ask('/api/runs/b?io=true')).body,
  ]) {
    expect(text.includes('quota exhausted')).toBe(true);
    expect(text.match(/quarterly letter|Dear members|correct-horse|Initech|ada\.quill/)?.[0]).toBeUndefined();
  }
});
