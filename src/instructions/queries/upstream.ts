// All that leads to one file, and how many ways there are from each place.
import { groupBy, oncePerKey, sum } from '../../common/collections.ts';
import type { Edge } from './answers.ts';
import { cycleGroups, walkPaths } from '../walks.ts';

/** Within a cycle, paths can only be counted by walking them. This bounds the walk for one group of files. */
const COUNTING_STEPS = 20_000;
/** Among cycles, a walk may meet any number of dead ends between two paths. */
const LISTING_STEPS = 20_000;

export interface Upstream {
  edges: Edge[];
  /** By file, the goal and the nearest first: the number of paths to the goal that pass no file twice. */
  counts: Map<string, number>;
  isExact: boolean;
  shortestFrom(path: string): Edge[];
  /** Shorter ones tend to come first. */
  listFrom(path: string, limit: number): Edge[][];
}

export function upstreamOf(goal: string, stepsInto: (path: string) => Edge[]): Upstream {
  const edges: Edge[] = [];
  const reached = new Set([goal]);
  for (const path of reached) {
    for (const edge of stepsInto(path)) {
      if (edge.fromPath === goal) continue;
      edges.push(edge);
      reached.add(edge.fromPath!);
    }
  }
  // The search above goes by distance, so each file's first step is on a shortest path.
  const outgoing = groupBy(edges, ({ fromPath }) => fromPath!);
  const stepsFrom = (path: string): Edge[] => outgoing.get(path) ?? [];

  const counts = new Map([...reached].map((path) => [path, 0]));
  const groups = cycleGroups(
    reached,
    (path) => stepsFrom(path).map(({ toPath }) => toPath),
    (path) =>
      stepsInto(path)
        .map(({ fromPath }) => fromPath!)
        .filter((from) => from !== goal),
  );
  const exactness = groups.map((group) => countGroup(group, stepsFrom, counts));

  return {
    edges,
    counts,
    isExact: exactness.every(Boolean),
    shortestFrom(path) {
      const trail: Edge[] = [];
      for (let [step] = stepsFrom(path); step; [step] = stepsFrom(step.toPath)) trail.push(step);
      return trail;
    },
    listFrom(path, limit) {
      const trails: Edge[][] = [];
      let stepsLeft = LISTING_STEPS;
      walkPaths(path, stepsFrom, (end, trail) => {
        if (end === goal) trails.push([...trail]);
        return trails.length < limit && --stepsLeft > 0;
      });
      return trails;
    },
  };
}

/** Fills in the group's counts from those of the groups after it, and tells whether they are exact. */
function countGroup(
  group: Set<string>,
  stepsFrom: (path: string) => Edge[],
  counts: Map<string, number>,
): boolean {
  const stepsWithin = oncePerKey((path: string) => stepsFrom(path).filter(({ toPath }) => group.has(toPath)));
  const pathsLeavingAt = oncePerKey((path: string) =>
    sum(stepsFrom(path).map(({ toPath }) => (group.has(toPath) ? 0 : counts.get(toPath)!))),
  );
  let isExact = true;
  for (const start of group) {
    let count = 0;
    let stepsLeft = Math.ceil(COUNTING_STEPS / group.size);
    walkPaths(start, stepsWithin, (end) => {
      count += pathsLeavingAt(end);
      return --stepsLeft >= 0;
    });
    isExact &&= stepsLeft >= 0;
    // The goal has its empty path, and every other file is here because it has one.
    counts.set(start, Math.min(Math.max(count, 1), Number.MAX_SAFE_INTEGER));
  }
  return isExact;
}

export function sumCounts(counts: readonly number[]): number {
  return Math.min(sum(counts), Number.MAX_SAFE_INTEGER);
}
