// Chooses what the graph draws: a whole repository is too much to read, or to lay out.
import { groupBy } from '../../../common/collections.ts';
import type { Edge } from '../../../instructions/queries/answers.ts';
import type { GraphIndex } from '../graph-index.ts';
import { foldByFolder, type Group } from './groups.ts';

/** Beyond one for each box. */
const MOST_EDGES = 120;
/** Up to this many files that are sent keep their own boxes. */
const FEW_SENT = 12;
/** Up to this many files, all of them stay in view around a selection. */
const SMALL_PROJECT = 10;

/** An end that lies in a group has that group's id for its path. */
export interface DrawnEdge extends Edge {
  /** Where it stands for several edges: their number, and the group to open for them. */
  bundle?: { count: number; group: string };
}

export interface Subgraph {
  paths: string[];
  groups: Group[];
  edges: DrawnEdge[];
  /** Whether it holds only the surroundings of the selected file. */
  isFocused: boolean;
  hiddenEdges: number;
}

export interface SubgraphOptions {
  focus?: string;
  isActiveOnly: boolean;
  showsMentions: boolean;
  /** The ids of the groups that the reader has opened. */
  opened: ReadonlySet<string>;
}

export function originId(edge: Edge): string {
  return edge.fromPath ?? edge.from;
}

export function chooseSubgraph(graphIndex: GraphIndex, options: SubgraphOptions): Subgraph {
  const { focus, isActiveOnly, showsMentions, opened } = options;
  const { documents, edges, context } = graphIndex.graph;
  const isSmall = documents.length <= SMALL_PROJECT;
  const isFocused = focus !== undefined && !isSmall;

  const isWanted = (edge: Edge): boolean => {
    if (edge.fromPath === edge.toPath) return false;
    if (isActiveOnly && !edge.matched) return false;
    if (edge.toPath === focus || (focus !== undefined && edge.fromPath === focus)) return true;
    const origin = graphIndex.documents.get(edge.fromPath ?? '');
    if (edge.relation === 'references') {
      // Links among ordinary documents are a web of their own, which no agent follows.
      const isFromInstructions = origin?.active || origin?.kind !== 'referenced';
      return (isSmall || isFromInstructions) && (showsMentions || !graphIndex.isMention(edge));
    }
    if (origin) return edge.matched || edge.relation !== 'overrides';
    // An edge from the agent to each waiting file would bury the ones that matter.
    const isOwn = edge.agents.includes(context.agent);
    return isOwn && (isSmall || (edge.matched && graphIndex.documents.get(edge.toPath)?.active === true));
  };
  const wanted = edges.filter(isWanted).sort((a, b) => Number(b.matched) - Number(a.matched));

  const linked = new Set(wanted.flatMap((edge) => [edge.fromPath, edge.toPath]));
  const candidates = isFocused
    ? neighboursOf(focus, wanted)
    : documents
        .filter((file) => file.active || !isActiveOnly)
        .filter(
          (file) =>
            isSmall || file.kind !== 'referenced' || file.active || file.isDead || linked.has(file.path),
        )
        .map((file) => ({
          file,
          group: [file.active, file.isDead, linked.has(file.path), true].indexOf(true),
        }))
        .sort((a, b) => a.group - b.group || (a.file.rank ?? 0) - (b.file.rank ?? 0))
        .map(({ file }) => file.path);
  const paths = new Set(candidates.filter((path) => graphIndex.documents.has(path)));

  const among = wanted.filter(
    (edge) =>
      paths.has(edge.toPath) &&
      (edge.fromPath === undefined || paths.has(edge.fromPath)) &&
      (!isFocused || edge.relation !== 'references' || edge.toPath === focus || edge.fromPath === focus),
  );
  const sent = [...paths].filter((path) => graphIndex.documents.get(path)!.active);
  const pinned = new Set([...paths].filter((path) => path === focus));
  if (sent.length <= FEW_SENT) for (const path of sent) pinned.add(path);
  const { paths: loose, groups } = foldByFolder(
    [...paths].filter((path) => !pinned.has(path)),
    opened,
  );
  const drawn = bundled(among, groups);
  const limit = MOST_EDGES + pinned.size + loose.length + groups.length;
  return {
    paths: [...pinned, ...loose],
    groups,
    edges: drawn.slice(0, limit),
    isFocused,
    hiddenEdges: Math.max(0, drawn.length - limit),
  };
}

/** Edges of one kind between a group and another box become one. Those inside a group are not drawn. */
function bundled(edges: readonly Edge[], groups: readonly Group[]): DrawnEdge[] {
  const groupOf = new Map(groups.flatMap(({ id, paths }) => paths.map((path) => [path, id] as const)));
  const endsOf = (edge: Edge): (string | undefined)[] => [
    groupOf.get(originId(edge)),
    groupOf.get(edge.toPath),
  ];
  const alike = groupBy(edges, (edge) => {
    const [from, to] = endsOf(edge);
    return (from ?? to)
      ? [from ?? originId(edge), to ?? edge.toPath, edge.relation, edge.matched].join('\n')
      : edge.id;
  });
  return [...alike.values()].flatMap((all): DrawnEdge[] => {
    const [edge] = all;
    const [from, to] = endsOf(edge);
    if (from === to) return from ? [] : [edge];
    const origin = from ?? (all.every((each) => each.from === edge.from) ? undefined : originId(edge));
    return [
      {
        ...edge,
        ...(origin && { from: origin, fromPath: origin, line: undefined }),
        ...(to && { to, toPath: to }),
        bundle: { count: all.length, group: (from ?? to)! },
      },
    ];
  });
}

/** The file, the files that load it however far up, and those one edge away. */
function neighboursOf(focus: string, edges: readonly Edge[]): string[] {
  const found = new Set([focus]);
  const into = groupBy(edges, ({ toPath }) => toPath);
  for (const path of found) {
    for (const { fromPath, relation } of into.get(path) ?? [])
      if (fromPath !== undefined && relation === 'includes') found.add(fromPath);
  }
  for (const { fromPath, toPath } of edges)
    if (toPath === focus && fromPath !== undefined) found.add(fromPath);
  for (const { fromPath, toPath } of edges) if (fromPath === focus) found.add(toPath);
  return [...found];
}
