import { Graph, layout } from '@dagrejs/dagre';
import { curveBasis, line } from 'd3-shape';
import type { Transition } from '../../../model/report.ts';
import type { Point } from '../../shared/framing.ts';
import { nameOf } from './position-name.ts';

/** Laying out more takes seconds and cannot be read, so a larger graph is shown a stretch at a time. */
const MOST_EDGES = 80;
export const NAME_CHARACTERS = 30;
const NODE = { height: 42, padding: 44, characterWidth: 7.1, narrowest: 124 };
const START = { id: 'start', size: 10 };
/** Room on both sides of a node with an edge to itself, so that it stays in line. */
const LOOP_WIDTH = 42;
const LABEL_OFFSET = 14;

export interface GraphNode extends Point {
  id: string;
  name: string;
  width: number;
  height: number;
  /** The frames that arrive here. None for a node that was only ever an alternative. */
  frames: number[];
}

export interface GraphEdge {
  path: string;
  label: Point;
  /** The frames that take this edge, and those that list it as an alternative. */
  frames: number[];
  offeredAt: number[];
}

export interface GraphLayout {
  width: number;
  height: number;
  start?: Point;
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** The first frame of each stretch that is drawn as one graph. Nearly every run has just one. */
export function stretchesOf(transitions: readonly Transition[]): number[] {
  const firsts = [0];
  const edges = new Set<string>();
  transitions.forEach((transition, frame) => {
    const own = edgesOf(transition).map((edge) => edge.id);
    for (const id of own) edges.add(id);
    if (edges.size <= MOST_EDGES || frame === 0) return;
    firsts.push(frame);
    edges.clear();
    for (const id of own) edges.add(id);
  });
  return firsts;
}

/** The trace holds no graph, so only what was visited or offered in frames `first` to `end` is drawn. */
export function layOut(transitions: readonly Transition[], first: number, end: number): GraphLayout {
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, Pick<GraphEdge, 'frames' | 'offeredAt'> & Edge>();
  const nodeOf = (name: string): GraphNode => {
    const width = Math.max(
      NODE.narrowest,
      Math.min(name.length, NAME_CHARACTERS) * NODE.characterWidth + NODE.padding,
    );
    if (!nodes.has(name))
      nodes.set(name, { id: `n${nodes.size}`, name, width, height: NODE.height, x: 0, y: 0, frames: [] });
    return nodes.get(name)!;
  };
  for (let frame = first; frame < end; frame++) {
    edgesOf(transitions[frame]!).forEach((edge, index) => {
      if (!edges.has(edge.id)) edges.set(edge.id, { ...edge, frames: [], offeredAt: [] });
      edges.get(edge.id)![index === 0 ? 'frames' : 'offeredAt'].push(frame);
      if (edge.from !== undefined) nodeOf(edge.from);
      const target = nodeOf(edge.to);
      if (index === 0) target.frames.push(frame);
    });
  }

  const graph = new Graph().setGraph({ ranksep: 36, nodesep: 26, edgesep: 44, marginx: 8, marginy: 8 });
  const idOf = (name: string | undefined): string => (name === undefined ? START.id : nodeOf(name).id);
  if ([...edges.values()].some((edge) => edge.from === undefined))
    graph.setNode(START.id, { width: START.size, height: START.size });
  for (const node of nodes.values()) graph.setNode(node.id, node);
  for (const { from, to, frames } of edges.values()) {
    // Weight keeps the path taken straight, and bends the alternatives around it.
    if (from !== to) graph.setEdge(idOf(from), idOf(to), { weight: frames.length > 0 ? 8 : 1 });
    else nodeOf(to).width += 2 * LOOP_WIDTH;
  }
  layout(graph);
  for (const { from, to } of edges.values()) if (from === to) nodeOf(to).width -= 2 * LOOP_WIDTH;

  const pointsOf = (from: string | undefined, to: string): Point[] => {
    if (from === to) return loopAround(nodeOf(to));
    const points: Point[] = graph.edge(idOf(from), idOf(to)).points;
    const start = from === undefined ? points[0]! : ontoNode(points[0]!, nodeOf(from));
    return [start, ...points.slice(1, -1), ontoNode(points.at(-1)!, nodeOf(to))];
  };
  const placed = [...edges.values()].map(({ from, to, frames, offeredAt }) => {
    const points = pointsOf(from, to);
    const middle = points[points.length >> 1]!;
    const side = middle.x < nodeOf(to).x ? -1 : 1;
    return {
      path: curve(points)!,
      label: { x: middle.x + side * LABEL_OFFSET, y: middle.y },
      frames,
      offeredAt,
    };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, start: graph.node(START.id), nodes: [...nodes.values()], edges: placed };
}

interface Edge {
  id: string;
  /** Absent for a first position, which has no previous one. */
  from?: string;
  to: string;
}

/** The edge taken, then the alternatives. */
function edgesOf({ from, to, alternatives }: Transition): Edge[] {
  const origin = from && nameOf(from);
  const offered = alternatives.slice(0, MOST_EDGES / 4).flatMap((route) => route.node ?? []);
  return [nameOf(to), ...offered].map((target) => ({
    id: JSON.stringify([origin, target]),
    from: origin,
    to: target,
  }));
}

const curve = line<Point>(
  (point) => point.x,
  (point) => point.y,
).curve(curveBasis);

/** The layout ends an edge at the room for a loop, which may be well short of the node itself. */
function ontoNode(end: Point, { x, y, width }: GraphNode): Point {
  const share = Math.min(1, width / 2 / Math.abs(end.x - x));
  return { x: x + (end.x - x) * share, y: y + (end.y - y) * share };
}

function loopAround({ x, y, width }: GraphNode): Point[] {
  const edge = x + width / 2;
  const outline = [
    [0, -10],
    [0.6, -18],
    [1, 0],
    [0.6, 18],
    [0, 10],
  ] as const;
  return outline.map(([out, down]) => ({ x: edge + out * (LOOP_WIDTH - 12), y: y + down }));
}
