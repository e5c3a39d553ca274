import { closeSync, lstatSync, openSync, readdirSync, readSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { append, sum } from '../../common/collections.ts';
import { quietly } from '../quietly.ts';
import { configuredDir, openingOf, RECORDED_FILE } from './file.ts';
import type { PruneOptions } from './types.ts';

const DAY_MS = 86_400_000;

interface StoredTrace {
  /** The trace itself last: if a screenshot cannot be deleted, the next pruning still knows whose it is. */
  paths: string[];
  bytes: number;
  modified: number;
}

/** Deletes whole traces with their screenshots, oldest first, and returns the paths deleted. */
export function pruneTraces(options: PruneOptions): string[] {
  const deleted: string[] = [];
  quietly(() => {
    const { maxAgeDays = Infinity, maxBytes = Infinity } = options;
    if (![maxAgeDays, maxBytes].every((limit) => typeof limit === 'number' && limit >= 0))
      throw new RangeError('maxAgeDays and maxBytes must be numbers, 0 or more.');
    const dir = configuredDir(options.dir);
    if (dir === undefined) return;
    const oldest = Date.now() - maxAgeDays * DAY_MS;
    let total = 0;
    for (const { paths, bytes, modified } of tracesIn(dir, options).sort((a, b) => b.modified - a.modified)) {
      total += bytes;
      if (total <= maxBytes && modified >= oldest) continue;
      quietly(() => {
        for (const path of paths) {
          unlinkSync(path);
          deleted.push(path);
        }
      }, options);
    }
  }, options);
  return deleted;
}

function tracesIn(dir: string, options: PruneOptions): StoredTrace[] {
  if (!lstatSync(dir, { throwIfNoEntry: false })) return [];
  const namesById = new Map<string, string[]>();
  for (const entry of readdirSync(dir, { withFileTypes: true })) {
    const id = entry.isFile() && RECORDED_FILE.exec(entry.name)?.[1];
    if (id) append(namesById, id, entry.name);
  }
  return [...namesById].flatMap(([id, names]) => quietly(() => ownTrace(dir, id, names), options) ?? []);
}

/** agbrowse names its traces the same way, so the first bytes decide. */
function ownTrace(dir: string, id: string, names: string[]): StoredTrace | undefined {
  const name = `${id}.jsonl`;
  if (!names.includes(name) || !startsWith(join(dir, name), openingOf(id))) return undefined;
  const paths = [...names.filter((other) => other !== name), name].map((each) => join(dir, each));
  const stats = paths.map((path) => lstatSync(path));
  return { paths, bytes: sum(stats.map(({ size }) => size)), modified: stats.at(-1)!.mtimeMs };
}

function startsWith(path: string, opening: string): boolean {
  const start = Buffer.alloc(opening.length);
  const descriptor = openSync(path, 'r');
  try {
    readSync(descriptor, start);
  } finally {
    closeSync(descriptor);
  }
  return start.toString() === opening;
}
