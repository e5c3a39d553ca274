// Holds the resolver against what the real agents sent. SAMPLES names the folder that holds `instructions`.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { resolve } from '../../src/instructions/resolve.ts';
import { readProject, withholdPrivateText } from '../../src/instructions/snapshot/index.ts';
import { folderWith } from '../support/files.ts';

const CASES = join(process.env.SAMPLES, 'instructions');

function setUp({ files, home = {}, git }, visited) {
  const folder = folderWith();
  for (const [top, entries] of Object.entries({ project: files, home })) {
    mkdirSync(join(folder, top));
    for (const [path, content] of Object.entries(entries)) {
      const location = join(folder, top, path);
      mkdirSync(dirname(location), { recursive: true });
      if (typeof content === 'string') writeFileSync(location, content);
      else symlinkSync(content.symlink, location);
    }
  }
  if (git) mkdirSync(join(folder, 'project/.git'), { recursive: true });
  return readProject({ root: join(folder, 'project'), home: join(folder, 'home'), visited }).snapshot;
}

function sentText({ text }, { unsent = [], bytesSent, timesSent = 1 }) {
  if (bytesSent !== undefined) return Buffer.from(text).subarray(0, bytesSent).toString();
  const isSent = (line) => !unsent.some(({ lineStart, lineEnd }) => line >= lineStart && line <= lineEnd);
  const lines = text.split('\n').filter((_, index) => isSent(index + 1));
  return `${lines.join('\n')}\n`.repeat(timesSent);
}

describe.each(readdirSync(CASES).filter((name) => /^\d.*\.json$/.test(name)))('%s', (name) => {
  const sample = JSON.parse(readFileSync(join(CASES, name), 'utf8'));

  test.each(sample.queries)('$agent in $workdir, reading $target, invoking $command', (query) => {
    const snapshot = setUp(sample, [query.workdir, query.target ?? undefined]);
    const { agent, workdir, target, command } = query;
    const context = { agent, workdir, target: target ?? undefined, command };
    const resolution = resolve(snapshot, context);
    const active = resolution.documents.filter((document) => document.active);
    const pathsOf = (documents) => documents.map(({ path }) => path);
    const inOrder = (paths) => (query.ordered ? paths : paths.toSorted());

    expect(inOrder(pathsOf(active))).toEqual(inOrder(query.active));
    const onDemand = active.filter(({ state }) => state === 'on demand');
    expect(inOrder(pathsOf(onDemand))).toEqual(inOrder(query.onDemand));
    const listed = resolution.documents.filter(({ state }) => state === 'listed only');
    expect(pathsOf(listed).toSorted()).toEqual(query.listed.toSorted());

    const fileOf = ({ path }) => snapshot.files.find((file) => file.path === path);
    const sent = active.map((document) => sentText(fileOf(document), document)).join('\n');
    const countOf = (marker) => sent.split(marker).length - 1;
    expect(query.presentMarkers.filter((marker) => countOf(marker) === 0)).toEqual([]);
    expect(query.absentMarkers.filter((marker) => countOf(marker) > 0)).toEqual([]);
    const repeated = query.presentMarkers.filter((marker) => countOf(marker) > 1);
    expect(repeated.toSorted()).toEqual(query.repeatedMarkers.toSorted());

    expect(resolve(withholdPrivateText(snapshot), context)).toEqual(resolution);
  });
});
