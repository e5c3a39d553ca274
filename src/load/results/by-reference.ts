import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { realPathOf } from '../../input/find-files.ts';
import { unpackedName } from '../../input/paths.ts';
import { append } from '../../common/collections.ts';
import type { DraftRun } from '../../model/draft.ts';
import { hashedId } from '../../redact/intake.ts';
import type { TestResult } from './test-result.ts';
import { isCommonWord, segmentsOf, wordsOf, type TraceFile } from './trace-file.ts';

/** A trace file, or a folder above one. */
interface TracePath {
  runs: Set<DraftRun>;
  isOnDisk: boolean;
  /** How a report shows it, if it is a file. */
  path?: string;
}

const LONGEST_SUFFIX = 16;

/** The runs that each test names. Tests that name the same trace get the same set. */
export function runsByReference(
  tests: readonly TestResult[],
  files: readonly TraceFile[],
  runs: readonly DraftRun[],
): Map<TestResult, Set<DraftRun>[]> {
  const byId = new Map<string, Set<DraftRun>>();
  for (const run of runs) {
    for (const id of [run.id, run.traceId ?? run.id]) byId.set(id, (byId.get(id) ?? new Set()).add(run));
  }
  const places = new TracePaths(files);
  const named = new Map<TestResult, Set<DraftRun>[]>();
  const claims = new Map<TracePath, { test: TestResult; reference: string; length: number }[]>();

  for (const test of tests) {
    for (const reference of test.traces) {
      const local = [resolve(test.folder ?? '', reference), resolve(reference)].filter((path) =>
        existsSync(path),
      );
      const place = local.map((path) => places.at(path) ?? places.at(realPathOf(path))).find(Boolean);
      // A session's id is kept hashed.
      const withId = byId.get(reference) ?? byId.get(hashedId(reference));
      if (withId) append(named, test, withId);
      else if (place) append(claims, place, { test, reference, length: Infinity });
      else {
        const alike = places.endingLike(reference);
        // A file that is here, and was not read, is not some other file here.
        if (alike && !(alike.place.isOnDisk && local.length > 0))
          append(claims, alike.place, { test, reference, length: alike.length });
      }
    }
  }

  // Of two different paths that end like one trace, only the closer can be it.
  for (const [place, all] of claims) {
    const longest = all.reduce((most, { length }) => Math.max(most, length), 0);
    const closest = all.filter(({ length }) => length === longest);
    if (longest === Infinity || closest.every(({ reference }) => reference === closest[0]!.reference))
      for (const { test } of closest) append(named, test, place.runs);
  }
  return named;
}

class TracePaths {
  readonly #byPath = new Map<string, TracePath>();
  readonly #bySuffix = new Map<string, TracePath[]>();

  constructor(files: readonly TraceFile[]) {
    files.forEach(({ path, absolutePath, runs }, index) => {
      const segments = segmentsOf(unpackedName(absolutePath ?? path));
      for (let end = segments.length; end > 0; end--) {
        const isFile = end === segments.length;
        // Equal paths in two stored reports are two files.
        const root = absolutePath === undefined ? `stored${isFile ? index : ''}:` : '/';
        const place = this.#placeFor(root, segments.slice(0, end));
        if (isFile) place.path = unpackedName(path);
        for (const run of runs) place.runs.add(run);
      }
    });
  }

  at(absolutePath: string): TracePath | undefined {
    return this.#byPath.get(`/${segmentsOf(unpackedName(absolutePath)).join('/')}`);
  }

  /** The one place that shares the longest ending with `reference`. */
  endingLike(reference: string): { place: TracePath; length: number } | undefined {
    const segments = segmentsOf(unpackedName(reference));
    for (let length = Math.min(segments.length, LONGEST_SUFFIX); length > 0; length--) {
      const suffix = segments.slice(-length).join('/');
      const [place, rival] = this.#bySuffix.get(suffix) ?? [];
      if (!place) continue;
      const isTelling =
        length === segments.length || suffix === place.path || !wordsOf(suffix).every(isCommonWord);
      return isTelling && !rival ? { place, length } : undefined;
    }
    return undefined;
  }

  #placeFor(root: string, segments: readonly string[]): TracePath {
    const key = root + segments.join('/');
    let place = this.#byPath.get(key);
    if (place) return place;
    this.#byPath.set(key, (place = { runs: new Set(), isOnDisk: root === '/' }));
    for (let length = Math.min(segments.length, LONGEST_SUFFIX); length > 0; length--)
      append(this.#bySuffix, segments.slice(-length).join('/'), place);
    return place;
  }
}
