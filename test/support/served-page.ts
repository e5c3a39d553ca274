import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from './browser.ts';
import { call, chain, result, user } from './claude-code.ts';
import { folderWith, jsonLines } from './files.ts';
import { serve } from './server.ts';
import { expectTexts } from './viewer.ts';

/** What the browser logs when it asks a server that has stopped. */
export const NO_SERVER = /net::ERR_/;

export const finishedCall = (name) => [call(name, name, {}), result(name, 'fine')];

/** A prompt, then calls that are named `prefix` and a number. */
export const turnOf = (prefix, calls) => [
  user('Go on.'),
  ...Array.from({ length: calls }, (_, index) => finishedCall(`${prefix}${index}`)).flat(),
];

/** A session log that a test adds to. */
export function growingSession(first, { folder = folderWith(), name = 'session', ...shared } = {}) {
  const path = join(folder, `${name}.jsonl`);
  const records = [];
  function append(...more) {
    records.push(...more);
    appendFileSync(path, jsonLines(chain(records, { name, ...shared }).slice(-more.length)));
  }
  append(...first);
  return { folder, path, append };
}

export const expectLink = (page) => expectTexts(page, '.live-bar [role=status] .status');

/** On the tree, unless `hash` says otherwise. */
export async function openServed(args, { env = {}, ...options } = {}) {
  const server = await serve(args, { env });
  const page = await open(server.url, { hash: '#view=tree', ...options });
  await expectLink(page).toEqual(['Live']);
  return { server, page };
}
