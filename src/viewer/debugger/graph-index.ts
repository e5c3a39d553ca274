import type {
  Document,
  Edge,
  ActivationRoot,
  GraphAnswer,
  Span,
} from '../../instructions/queries/answers.ts';
import { groupBy } from '../../common/collections.ts';
import type { Snapshot } from '../../model/snapshot.ts';

/** The graph of one context, indexed for the views. */
export class GraphIndex {
  readonly documents: ReadonlyMap<string, Document>;
  readonly spans: ReadonlyMap<string, Span>;
  readonly facts: ReadonlyMap<string, ActivationRoot>;
  readonly edges: ReadonlyMap<string, Edge>;
  readonly #spansByPath: Map<string, Span[]>;
  readonly #edgesByTarget: Map<string, Edge[]>;
  readonly #edgesByOrigin: Map<string | undefined, Edge[]>;
  readonly #links = new Set<string>();

  constructor(
    readonly graph: GraphAnswer,
    snapshot: Snapshot,
  ) {
    this.documents = byId(graph.documents);
    this.spans = byId(graph.spans);
    this.facts = byId(graph.facts);
    this.edges = byId(graph.edges);
    this.#spansByPath = groupBy(graph.spans, (span) => span.path);
    this.#edgesByOrigin = groupBy(graph.edges, (edge) => edge.fromPath);
    this.#edgesByTarget = groupBy(graph.edges, (edge) => edge.toPath);
    for (const { path, references } of snapshot.files) {
      for (const { kind, line, target } of references) {
        if (kind === 'link') this.#links.add(JSON.stringify([path, line, target]));
      }
    }
  }

  spansOf(path: string): readonly Span[] {
    return this.#spansByPath.get(path) ?? [];
  }

  edgesFrom(path: string): readonly Edge[] {
    return this.#edgesByOrigin.get(path) ?? [];
  }

  /** The edge that best explains a file's state for the context's agent. */
  causeOf(path: string): Edge | undefined {
    const edges = this.#edgesByTarget.get(path) ?? [];
    const own = edges.filter((edge) => edge.to === path && edge.agents.includes(this.graph.context.agent));
    return own.find((edge) => edge.matched) ?? own[0] ?? edges[0];
  }

  /** A path named in prose, as opposed to a link. */
  isMention({ relation, fromPath, line, toPath }: Edge): boolean {
    return relation === 'references' && !this.#links.has(JSON.stringify([fromPath, line, toPath]));
  }

  /** Where an edge leaves from, in words. */
  originOf({ from, fromPath, line }: Edge): string {
    if (fromPath === undefined) return this.facts.get(from)?.label ?? from;
    return line === undefined ? fromPath : `${fromPath}:${line}`;
  }
}

function byId<T extends { id: string }>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [item.id, item]));
}
