// The roots of a span, and the paths from them.
import { groupBy, unique } from '../../common/collections.ts';
import type { Edge, PathFilter, Paths, Root, RootPath } from './answers.ts';
import type { Scene } from './scene.ts';
import { sumCounts, upstreamOf, type Upstream } from './upstream.ts';

/** The more specific fact says more about why a file matters. */
const FACT_ORDER = ['command:', 'target:', 'workdir:', 'agent:'];

export interface Subject {
  path: string;
  /** Whether the text at the end of the paths is sent. Without that, no path is active. */
  active: boolean;
}

export interface Reach extends Omit<Paths, 'paths'> {
  paths: Omit<RootPath, 'spanId'>[];
  /** Every edge on the way, also of the paths that are not listed. */
  edges: Edge[];
  /** Of structural roots, whatever the filter. */
  rootCount: number;
  activeRootCount: number;
}

interface Trail {
  root: string;
  steps: Edge[];
}

export function reachOf(scene: Scene, { path, active }: Subject, filter: PathFilter, cap: number): Reach {
  const stepsInto = (to: string): Edge[] => (scene.stepsInto.get(to) ?? []).toSorted(matchedFirst);
  const all = upstreamOf(path, stepsInto);
  const live = upstreamOf(path, (to) => (active ? stepsInto(to).filter(({ matched }) => matched) : []));
  const liveRoots = new Set([...live.counts.keys()].filter((root) => active && startsHere(scene, root)));
  const allRoots = unique([
    ...liveRoots,
    ...[...all.counts.keys()].filter((root) => scene.entries.has(root)),
  ]);
  const pathCount = sumCounts(allRoots.map((root) => all.counts.get(root)!));
  const activePathCount = sumCounts([...liveRoots].map((root) => live.counts.get(root)!));

  const sources: [Upstream, string[]][] = [[live, [...liveRoots]]];
  if (filter !== 'active') sources.push([all, allRoots]);
  const [shown, roots] = sources.at(-1)!;
  const trails =
    filter === 'shortest' ? roots.map((root) => shortestTrail(root, all, live)) : listTrails(sources, cap);
  const paths = trails.map(({ root, steps }) => ({
    structuralRoot: root,
    activationRoots: activationRootsOf(scene, root, filter),
    edges: [...leadingEdge(scene, root), ...steps],
    active: liveRoots.has(root) && steps.every(({ matched }) => matched),
    shortest: steps.length === all.shortestFrom(root).length,
  }));

  const structural = roots.map((id): Root => ({
    id,
    class: 'structural',
    label: id,
    active: liveRoots.has(id),
    pathCount: all.counts.get(id)!,
  }));
  // Among inactive paths, those from a file that the model does get are the likeliest to matter.
  const weight = ({ active, structuralRoot }: Reach['paths'][number]): number =>
    active ? 2 : Number(scene.documents.get(structuralRoot)!.active);
  const wanted = { all: pathCount, active: activePathCount, shortest: 0 }[filter];
  return {
    roots: [...structural, ...activationRoots(scene, structural, filter)],
    paths: paths.toSorted((a, b) => weight(b) - weight(a) || a.edges.length - b.edges.length),
    pathCount,
    activePathCount,
    ...(paths.length < wanted && { pathsCappedAt: cap }),
    ...((!all.isExact || pathCount === Number.MAX_SAFE_INTEGER) && { countsAreLowerBounds: true }),
    edges: [...roots.flatMap((root) => waysInto(scene, root, filter)), ...shown.edges],
    rootCount: allRoots.length,
    activeRootCount: liveRoots.size,
  };
}

/** One root from each set of equal roots, with their counts added up. */
export function mergeRoots(roots: readonly Root[]): Root[] {
  return [...groupBy(roots, ({ id }) => id).values()].map((equal) => ({
    ...equal[0]!,
    active: equal.some(({ active }) => active),
    pathCount: sumCounts(equal.map(({ pathCount }) => pathCount)),
  }));
}

/**
 * An entry file that is sent only because another imports it starts no active path.
 * One that waits can: Claude Code sends the imports of a scoped rule before the rule.
 */
function startsHere(scene: Scene, path: string): boolean {
  const candidate = scene.candidates.get(path);
  if (!candidate?.isEntry) return false;
  const isImported = scene.stepsInto.get(path)?.some(({ matched }) => matched);
  return !isImported || waysInto(scene, path, 'active').length > 0;
}

/** Each root's shortest trails, and then others while there is room. */
function listTrails(sources: [Upstream, string[]][], cap: number): Trail[] {
  const trails = new Map<string, Trail>();
  const add = (root: string, steps: Edge[]): void => {
    trails.set([root, ...steps.map(({ id }) => id)].join(), { root, steps });
  };
  for (const [upstream, roots] of sources) for (const root of roots) add(root, upstream.shortestFrom(root));
  for (const [upstream, roots] of sources) {
    for (const root of roots) {
      if (trails.size >= cap) break;
      for (const steps of upstream.listFrom(root, cap)) if (trails.size < cap) add(root, steps);
    }
  }
  return [...trails.values()];
}

/** Of two as short, the one whose every step holds. */
function shortestTrail(root: string, all: Upstream, live: Upstream): Trail {
  const steps = all.shortestFrom(root);
  const liveSteps = live.shortestFrom(root);
  return { root, steps: liveSteps.length === steps.length ? liveSteps : steps };
}

function waysInto(scene: Scene, root: string, filter: PathFilter): Edge[] {
  return (scene.waysInto.get(root) ?? []).filter(({ matched }) => matched || filter !== 'active');
}

/** The one way into a root that explains most: it holds, is this agent's, and is specific. */
function leadingEdge(scene: Scene, root: string): Edge[] {
  const isOwn = ({ agents }: Edge): number => Number(agents.includes(scene.context.agent));
  const vagueness = ({ from }: Edge): number => FACT_ORDER.findIndex((fact) => from.startsWith(fact));
  return waysInto(scene, root, 'all')
    .toSorted((a, b) => matchedFirst(a, b) || isOwn(b) - isOwn(a) || vagueness(a) - vagueness(b))
    .slice(0, 1);
}

function activationRootsOf(scene: Scene, root: string, filter: PathFilter): string[] {
  return unique(
    waysInto(scene, root, filter).flatMap(({ agents, from }) => [
      ...(filter === 'active' ? [scene.context.agent] : agents).map((agent) => `agent:${agent}`),
      from,
    ]),
  );
}

function activationRoots(scene: Scene, structural: Root[], filter: PathFilter): Root[] {
  const roots = structural.flatMap(({ id: root, active, pathCount }) => {
    const holding = active ? activationRootsOf(scene, root, 'active') : [];
    return activationRootsOf(scene, root, filter).map((id): Root => {
      const { label } = scene.facts.find((fact) => fact.id === id)!;
      return { id, class: 'activation', label, active: holding.includes(id), pathCount };
    });
  });
  return mergeRoots(roots);
}

function matchedFirst(a: Edge, b: Edge): number {
  return Number(b.matched) - Number(a.matched);
}
