// Turns the agents' links and the files' references into one list of edges.
import type { AgentName, Context } from '../../model/snapshot.ts';
import { AGENT_NAMES } from '../agent-names.ts';
import { AGENTS } from '../agents/index.ts';
import type { ContextFact, Link } from '../resolution.ts';
import type { Edge, ActivationRoot } from './answers.ts';
import type { Catalog } from './catalog.ts';
import { shortHash } from './hash.ts';
import { nearestSpan } from './outline.ts';

type Origin = Pick<Edge, 'from' | 'fromPath' | 'line'>;

const FACT_LABELS: Record<ContextFact, (context: Context) => string> = {
  agent: ({ agent }) => AGENTS[agent].label,
  workdir: ({ workdir }) => `Started in ${workdir === '.' ? 'the root' : workdir}`,
  target: ({ target }) => (target ? `Reads ${target}` : 'No target given'),
  command: ({ command }) => (command ? `Invokes ${command}` : 'No command given'),
};

function factOf(fact: ContextFact, context: Context): ActivationRoot {
  return { id: `${fact}:${context[fact] ?? ''}`, fact, label: FACT_LABELS[fact](context) };
}

/** Every fact that an edge of this context may leave from. */
export function possibleFacts(context: Context): ActivationRoot[] {
  return [
    ...AGENT_NAMES.map((agent) => factOf('agent', { ...context, agent })),
    ...(['workdir', 'target', 'command'] as const).map((fact) => factOf(fact, context)),
  ];
}

export function edgesIn(catalog: Catalog, context: Context): Edge[] {
  const links = linkEdges(catalog, context);
  const imported = new Set(links.filter((edge) => edge.relation === 'includes').map(endsOf));
  // An import also reads as a mention, which would count its path twice.
  return [...links, ...referenceEdges(catalog).filter((edge) => !imported.has(endsOf(edge)))];
}

/** Where agents share an edge, it keeps the words of the context's own agent. */
function linkEdges(catalog: Catalog, context: Context): Edge[] {
  const edges = new Map<string, Edge>();
  for (const { context: theirs, links } of catalog.resolveForAll(context)) {
    for (const link of links) {
      if (!catalog.files.has(link.to)) continue;
      const edge = linkEdge(catalog, link, theirs, context.agent);
      const equal = edges.get(edge.id);
      if (!equal) edges.set(edge.id, edge);
      else if (!equal.agents.includes(theirs.agent)) equal.agents.push(theirs.agent);
      else if (edge.matched && !equal.matched) edges.set(edge.id, edge);
    }
  }
  return [...edges.values()];
}

function linkEdge(catalog: Catalog, link: Link, theirs: Context, ownAgent: AgentName): Edge {
  const { from, to, relation, condition, provenance, detail, rule } = link;
  const origin =
    'fact' in from ? { from: factOf(from.fact, theirs).id } : originAt(catalog, from.path, from.line);
  // Two agents may refuse or follow one import line for reasons of their own; it is still one line.
  const id = shortHash(
    origin.from,
    to,
    relation,
    relation === 'includes' ? '' : `${provenance} ${condition}`,
  );
  const matched = link.matched && theirs.agent === ownAgent;
  return {
    id,
    ...origin,
    to,
    toPath: to,
    relation,
    condition,
    matched,
    provenance,
    detail,
    rule,
    agents: [theirs.agent],
  };
}

function referenceEdges(catalog: Catalog): Edge[] {
  const edges = new Map<string, Edge>();
  for (const { path, references } of catalog.files.values()) {
    for (const { kind, line, target } of references) {
      if (target === undefined || target === path || !catalog.files.has(target)) continue;
      const origin = originAt(catalog, path, line);
      const id = shortHash(origin.from, target, 'references');
      if (edges.has(id)) continue;
      edges.set(id, {
        id,
        ...origin,
        to: target,
        toPath: target,
        relation: 'references',
        matched: false,
        provenance: 'observed',
        detail: `${kind === 'link' ? 'A link' : 'A path in prose'} loads nothing; the model may choose to open the file.`,
        agents: [],
      });
    }
  }
  return [...edges.values()];
}

function originAt(catalog: Catalog, path: string, line?: number): Origin {
  const span =
    line !== undefined && catalog.files.has(path)
      ? nearestSpan(catalog.outline(path).spans, line)
      : undefined;
  return { from: span?.id ?? path, fromPath: path, line };
}

function endsOf({ from, to }: Edge): string {
  return `${from}\0${to}`;
}

/** Whether it leads from one file on to another, and so can be a step of a path. */
export function isStep({ relation, fromPath, toPath }: Edge): boolean {
  return (
    (relation === 'includes' || relation === 'references') && fromPath !== undefined && fromPath !== toPath
  );
}

/** Whether it leaves from a fact, and so is a reason for an agent to look at an entry file. */
export function isWayIn({ fromPath }: Edge): boolean {
  return fromPath === undefined;
}
