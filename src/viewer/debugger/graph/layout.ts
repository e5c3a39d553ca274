import { Graph, layout } from '@dagrejs/dagre';
import { curveBumpX, line } from 'd3-shape';
import type { Document, Edge, Span } from '../../../instructions/queries/answers.ts';
import { groupBy } from '../../../common/collections.ts';
import type { Point } from '../../shared/framing.ts';
import type { GraphIndex } from '../graph-index.ts';
import type { Group } from './groups.ts';
import { originId, type DrawnEdge, type Subgraph } from './subgraph.ts';

export const CARD = { width: 216, head: 52, row: 19, foot: 20 };
const FACT = { width: 160, height: 32 };
const MOST_ROWS = 24;
const RANK_GAP = 84;
const GAP = 14;
const SHELF_GAP = 52;
const SHELF_COLUMNS = { fewest: 3, mostByCount: 5 };

/** Placed by its top left corner. It stands for a file, a group of files, or else for a fact of the context. */
export interface Box extends Point {
  id: string;
  width: number;
  height: number;
  file?: Document;
  group?: Group;
  rows: Span[];
  otherSpans: number;
}

export interface Wire {
  edge: DrawnEdge;
  path: string;
  label: Point;
}

export interface Drawing {
  width: number;
  height: number;
  boxes: Box[];
  wires: Wire[];
  /** Where the files that no drawn edge touches begin. */
  shelfTop?: number;
}

export function layOut(
  graphIndex: GraphIndex,
  subgraph: Subgraph,
  selectedSpan: string | undefined,
): Drawing {
  const rowIds = new Set(subgraph.edges.flatMap((edge) => [edge.from, edge.to]));
  const boxes = new Map<string, Box>();
  for (const { from, fromPath } of subgraph.edges) {
    if (fromPath === undefined) boxes.set(from, { id: from, x: 0, y: 0, ...FACT, rows: [], otherSpans: 0 });
  }
  for (const path of subgraph.paths) boxes.set(path, cardFor(graphIndex, path, rowIds, selectedSpan));
  for (const group of subgraph.groups)
    boxes.set(group.id, {
      id: group.id,
      x: 0,
      y: 0,
      width: CARD.width,
      height: CARD.head,
      group,
      rows: [],
      otherSpans: 0,
    });

  // dagre keeps names as object keys, which a path such as "constructor" would upset.
  const names = new Map([...boxes.keys()].map((id, index) => [id, `n${index}`]));
  const endsOf = (edge: Edge): [string, string] => [names.get(originId(edge))!, names.get(edge.toPath)!];
  const wired = new Set(subgraph.edges.flatMap((edge) => [originId(edge), edge.toPath]));
  const graph = new Graph().setGraph({ rankdir: 'LR', ranksep: RANK_GAP, nodesep: GAP, edgesep: 8 });
  const placed = [...boxes.values()].filter((box) => wired.has(box.id));
  for (const box of placed) graph.setNode(names.get(box.id)!, box);
  // dagre knows nothing of rows. Kept in the order of their lines, a file's edges do not cross.
  for (const edge of [...subgraph.edges].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)))
    graph.setEdge(...endsOf(edge), { weight: edge.matched ? 8 : 1 });
  if (placed.length > 0) layout(graph, { disableOptimalOrderHeuristic: true });
  for (const box of placed) Object.assign(box, { x: box.x - box.width / 2, y: box.y - box.height / 2 });

  const wires = [...groupBy(subgraph.edges, (edge) => edge.toPath).values()].flatMap((arriving) => {
    const originOf = (edge: Edge): Box => boxes.get(originId(edge))!;
    return arriving
      .sort((a, b) => originOf(a).y - originOf(b).y || (a.line ?? 0) - (b.line ?? 0))
      .map((edge, index) => {
        const landing = (CARD.head * (index + 1)) / (arriving.length + 1);
        return wireFor(
          edge,
          originOf(edge),
          boxes.get(edge.toPath)!,
          landing,
          graph.edge(...endsOf(edge)).points,
        );
      });
  });

  const { width = 0, height = 0 } = graph.graph();
  const loose = [...boxes.values()].filter((box) => !wired.has(box.id));
  const shelfTop = loose.length > 0 ? height + SHELF_GAP : undefined;
  shelve(loose, width, height + SHELF_GAP);
  return {
    width: Math.max(width, ...loose.map((box) => box.x + box.width)),
    height: Math.max(height, ...loose.map((box) => box.y + box.height)),
    boxes: [...boxes.values()],
    wires,
    shelfTop,
  };
}

function cardFor(graphIndex: GraphIndex, path: string, rowIds: Set<string>, selectedSpan?: string): Box {
  const spans = graphIndex.spansOf(path);
  const rows = spans
    .filter((span) => rowIds.has(span.id) || span.id === selectedSpan)
    .filter((span, index) => index < MOST_ROWS || span.id === selectedSpan);
  const otherSpans = spans.length - rows.length;
  const height = CARD.head + rows.length * CARD.row + (rows.length > 0 && otherSpans > 0 ? CARD.foot : 0);
  return {
    id: path,
    x: 0,
    y: 0,
    width: CARD.width,
    height,
    file: graphIndex.documents.get(path),
    rows,
    otherSpans,
  };
}

/** A grid, where dagre would stack unconnected files in one long column. */
function shelve(boxes: Box[], width: number, top: number): void {
  const pitch = CARD.width + GAP;
  const byCount = Math.min(Math.ceil(Math.sqrt(boxes.length)), SHELF_COLUMNS.mostByCount);
  const columns = Math.max(SHELF_COLUMNS.fewest, byCount, Math.floor((width + GAP) / pitch));
  const bottoms = new Array<number>(columns).fill(top);
  boxes.forEach((box, index) => {
    const column = index % columns;
    Object.assign(box, { x: column * pitch, y: bottoms[column] });
    bottoms[column]! += box.height + GAP;
  });
}

function wireFor(edge: Edge, from: Box, to: Box, landing: number, route: Point[]): Wire {
  const isForward = from.x < to.x;
  const headMiddle = Math.min(from.height, CARD.head) / 2;
  // An edge whose row did not fit leaves from the line that counts the other spans.
  const fallback = edge.from === from.id ? headMiddle : from.height - CARD.foot / 2;
  const start = {
    x: from.x + (isForward ? from.width : 0),
    y: from.y + (rowMiddle(from, edge.from) ?? fallback),
  };
  const end = { x: to.x + (isForward ? 0 : to.width), y: to.y + (rowMiddle(to, edge.to) ?? landing) };
  // Every other inner point of dagre's route is a lane through a column of cards.
  const reach = ((isForward ? 1 : -1) * CARD.width) / 2;
  const lanes = route
    .slice(1, -1)
    .filter((_, index) => index % 2 === 1)
    .flatMap(({ x, y }) => [
      { x: x - reach, y },
      { x: x + reach, y },
    ]);
  const before = lanes.at(-1) ?? start;
  return {
    edge,
    path: curve([start, ...lanes, end])!,
    label: { x: (before.x + end.x) / 2, y: (before.y + end.y) / 2 },
  };
}

function rowMiddle({ rows }: Box, spanId: string): number | undefined {
  const index = rows.findIndex((span) => span.id === spanId);
  return index < 0 ? undefined : CARD.head + (index + 0.5) * CARD.row;
}

const curve = line<Point>(
  (point) => point.x,
  (point) => point.y,
).curve(curveBumpX);
