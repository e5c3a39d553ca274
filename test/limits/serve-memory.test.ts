import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { Audience } from '../../src/serve/audience.ts';
import { Revisions } from '../../src/serve/revisions.ts';
import { jsonOf } from '../support/command.ts';
import { DEMO } from '../support/traces.ts';

async function audienceOfOne() {
  const audience = new Audience();
  const server = createServer((req, outgoing) => audience.admit({ req, env: { outgoing } }, []));
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const [client] = await once(get(`http://127.0.0.1:${server.address().port}`), 'response');
  expect(audience.isEmpty).toBe(false);
  return { audience, client: client.on('error', () => {}) };
}

test('a client that is gone is forgotten', async () => {
  const { audience, client } = await audienceOfOne();
  client.destroy();
  await expect.poll(() => audience.isEmpty, { timeout: 20_000 }).toBe(true);
});

test('a client that does not read is cut off', async () => {
  const { audience } = await audienceOfOne();
  for (let count = 0; count < 64; count++) audience.send('x'.repeat(1_000_000));
  await expect.poll(() => audience.isEmpty, { timeout: 20_000 }).toBe(true);
});

test.each([
  ['number', 300, 1],
  ['size', 10, 1_000_000],
])('the history of patches is bounded in %s', (_, count, size) => {
  const report = jsonOf(DEMO);
  const revisions = new Revisions();
  const seen = Array.from({ length: count }, (_, index) => {
    revisions.advanceTo({ ...report, diagnosis: { runId: 'a', headline: `${index}`.repeat(size) } });
    return revisions.current;
  });
  expect(revisions.eventsAfter(seen[0])).toEqual(['data: {"type":"reset"}\n\n']);
  expect(revisions.eventsAfter(seen.at(-3))).toHaveLength(2);
  expect(revisions.eventsAfter(seen.at(-1))).toEqual([]);
});
