import { groupBy, oncePerKey } from '../../common/collections.ts';
import type { Context } from '../../model/snapshot.ts';
import type { ResolvedDocument, UnsentLines, Verdict } from '../resolution.ts';
import type { Document, Edge, ActivationRoot, Span } from './answers.ts';
import type { Catalog } from './catalog.ts';
import { documentsIn } from './documents.ts';
import { edgesIn, isStep, isWayIn, possibleFacts } from './edges.ts';
import type { OutlineSpan } from './outline.ts';
import { sectionOverrides } from './section-overrides.ts';

/** The files and edges of all agents, judged in one context. Every query reads its answer from this. */
export interface Scene {
  context: Context;
  catalog: Catalog;
  documents: Map<string, Document>;
  /** The files that the context's agent loads, lists or passes over. */
  candidates: Map<string, ResolvedDocument>;
  /** The files that some agent looks for by itself. */
  entries: Set<string>;
  facts: ActivationRoot[];
  edges: Edge[];
  /** By the path that they lead to. */
  stepsInto: Map<string, Edge[]>;
  waysInto: Map<string, Edge[]>;
  /** By the path of the winner, and of the loser. */
  overrides: { from: Map<string | undefined, Edge[]>; into: Map<string, Edge[]> };
  spansOf(path: string): Span[];
  verdictOf(span: Span): Verdict;
}

export function createScene(catalog: Catalog, context: Context, dead: Set<string>): Scene {
  const resolutions = catalog.resolveForAll(context);
  const [own] = resolutions;
  const candidates = new Map(own.documents.map((document) => [document.path, document]));
  const spansOf = oncePerKey((path: string) =>
    catalog
      .outline(path)
      .spans.map((span): Span => ({ ...span, active: isSent(span, candidates.get(path)) })),
  );

  const edges = [...edgesIn(catalog, context), ...sectionOverrides(own, spansOf)];
  const stepsInto = groupBy(edges.filter(isStep), ({ toPath }) => toPath);
  const documents = new Map(
    documentsIn(catalog, context, stepsInto, dead).map((document) => [document.path, document]),
  );
  for (const edge of edges) edge.precedence = documents.get(edge.toPath)?.rank;
  const overrides = edges.filter(({ relation }) => relation === 'overrides');
  const used = new Set(
    edges.flatMap(({ from, agents }) => [from, ...agents.map((agent) => `agent:${agent}`)]),
  );

  return {
    context,
    catalog,
    documents,
    candidates,
    entries: new Set(
      resolutions.flatMap((each) => each.documents.filter(({ isEntry }) => isEntry).map(({ path }) => path)),
    ),
    facts: possibleFacts(context).filter(({ id }) => used.has(id)),
    edges,
    stepsInto,
    waysInto: groupBy(edges.filter(isWayIn), ({ toPath }) => toPath),
    overrides: {
      from: groupBy(overrides, ({ fromPath }) => fromPath),
      into: groupBy(overrides, ({ toPath }) => toPath),
    },
    spansOf,
    verdictOf: (span) =>
      lossOf(span, candidates.get(span.path))?.verdict ?? verdictOnKeptText(documents.get(span.path)!),
  };
}

function verdictOnKeptText({ state, active, verdict }: Document): Verdict {
  return state === 'cut' && active
    ? { summary: 'Sent at start', reason: `It comes before the cut. ${verdict.reason}` }
    : verdict;
}

function isSent(span: OutlineSpan, document?: ResolvedDocument): boolean {
  const loss = lossOf(span, document);
  return document?.active === true && (!loss || loss.keepsText === true);
}

/** A span that a cut runs through is lost; one that only has a stripped comment inside it is not. */
function lossOf({ lineStart, lineEnd }: OutlineSpan, document?: ResolvedDocument): UnsentLines | undefined {
  return document?.unsent?.find((lost) =>
    document.state === 'cut'
      ? lost.lineStart <= lineEnd && lost.lineEnd >= lineStart
      : lost.lineStart <= lineStart && lost.lineEnd >= lineEnd,
  );
}
