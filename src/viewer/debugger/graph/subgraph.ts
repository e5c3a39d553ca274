// Chooses what the graph draws: a whole repository is too much to read, or to lay out.
import type { Edge } from '../../../instructions/queries/answers.ts';
import type { GraphIndex } from '../graph-index.ts';

const MOST_FILES = 80;
const MOST_EDGES = 140;
/** Up to this many files, all of them stay in view around a selection. */
const SMALL_PROJECT = 10;
const MOST_NEIGHBOURS = 30;

export interface Subgraph {
  paths: string[];
  edges: Edge[];
  /** Whether it holds only the surroundings of the selected file. */
  isFocused: boolean;
  hiddenEdges: number;
}

export interface SubgraphOptions {
  focus?: string;
  isActiveOnly: boolean;
  showsMentions: boolean;
}

export function originId(edge: Edge): string {
  return edge.fromPath ?? edge.from;
}

export function chooseSubgraph(graphIndex: GraphIndex, options: SubgraphOptions): Subgraph {
  const { focus, isActiveOnly, showsMentions } = options;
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
    ? neighboursOf(focus, wanted).slice(0, MOST_NEIGHBOURS)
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
  const paths = new Set(candidates.filter((path) => graphIndex.documents.has(path)).slice(0, MOST_FILES));

  const among = wanted.filter(
    (edge) =>
      paths.has(edge.toPath) &&
      (edge.fromPath === undefined || paths.has(edge.fromPath)) &&
      (!isFocused || edge.relation !== 'references' || edge.toPath === focus || edge.fromPath === focus),
  );
  return {
    paths: [...paths],
    edges: among.slice(0, MOST_EDGES),
    isFocused,
    hiddenEdges: Math.max(0, among.length - MOST_EDGES),
  };
}

/** The file, the files that load it however far up, and those one edge away. */
function neighboursOf(focus: string, edges: readonly Edge[]): string[] {
  const found = new Set([focus]);
  for (const path of found) {
    if (found.size >= MOST_NEIGHBOURS) break;
    for (const { fromPath, toPath, relation } of edges) {
      if (toPath === path && fromPath !== undefined && relation === 'includes') found.add(fromPath);
    }
  }
  for (const { fromPath, toPath } of edges)
    if (toPath === focus && fromPath !== undefined) found.add(fromPath);
  for (const { fromPath, toPath } of edges) if (fromPath === focus) found.add(toPath);
  return [...found];
}
