import { expect, onTestFinished } from 'vitest';
import { follow } from '../../src/serve/follow/index.ts';

/** Also keeps each change and status that was announced. */
export async function following(paths, options = {}, mode = {}) {
  const live = await follow(paths, options, mode);
  onTestFinished(() => live.close());
  const changes = [];
  const statuses = [];
  live.onChange((change) => changes.push(change));
  live.onStatus((status) => statuses.push(status));
  return { live, changes, statuses };
}

export const soon = (read) => expect.poll(read, { timeout: 10_000, interval: 20 });
