import { nameAgents } from '../../../instructions/agents/index.ts';
import type { Edge, Paths, RootPath } from '../../../instructions/queries/answers.ts';
import { groupBy, unique } from '../../../common/collections.ts';
import type { AgentName } from '../../../model/snapshot.ts';
import { formatCount, plural } from '../../../common/units.ts';
import { describeEdge, indent } from './parts.ts';

export interface PathsOfAgent extends Pick<Paths, 'paths' | 'pathCount' | 'countsAreLowerBounds'> {
  agent: AgentName;
  rootCount: number;
  pathsCappedAt?: number;
}

/** The paths are the same for all agents, so each is written once, with the agents for which it is active. */
export function pathLines(ofAgents: PathsOfAgent[], shownAtMost: number): string[] {
  const { pathCount, rootCount, countsAreLowerBounds } = ofAgents[0]!;
  if (rootCount === 0) return ['No root: no entry file of any agent leads here.'];

  const taken = ofAgents.flatMap(({ agent, paths }) => paths.map((path) => ({ agent, ...path })));
  const routes = [
    ...groupBy(taken, (path) => [path.structuralRoot, ...stepsOf(path).map(({ id }) => id)].join()).values(),
  ];
  routes.sort((a, b) => Number(b.some(isActive)) - Number(a.some(isActive)));
  const firstOfEachRoot = new Set(
    [...groupBy(routes, ([path]) => path!.structuralRoot).values()].map(([first]) => first),
  );
  let room = shownAtMost - firstOfEachRoot.size;
  const shown = routes.filter((route) => firstOfEachRoot.has(route) || room-- > 0);

  const total = `${countsAreLowerBounds ? 'At least ' : ''}${plural(pathCount, 'path')} from ${plural(rootCount, 'root')}`;
  const isCapped = shown.length < routes.length || ofAgents.some(({ pathsCappedAt }) => pathsCappedAt);
  const listed = shown.length < pathCount ? `; ${formatCount(shown.length)} listed` : '';
  const cap = isCapped ? ` (the list stops at ${shownAtMost}, but has every root)` : '';
  return [
    `${total}${listed}${cap}${shown.length > 0 ? ':' : '.'}`,
    ...shown.flatMap((route, index) => indent(routeLines(route, `${index + 1}. `, ofAgents.length === 1))),
  ];
}

function routeLines(route: (RootPath & { agent: AgentName })[], number: string, withRank: boolean): string[] {
  const activeFor = route.filter(isActive);
  const told = activeFor.length > 0 ? activeFor : route;
  const steps = stepsOf(told[0]!);
  const waysIn = told.flatMap(({ edges }) => edges.slice(0, edges.length - steps.length));
  const state =
    activeFor.length > 0
      ? `active for ${nameAgents(activeFor.map(({ agent }) => agent))}`
      : `not active${steps.some(({ relation }) => relation === 'references') ? ', since a reference loads nothing' : ''}`;
  const chain = [...joinWaysIn(waysIn), ...steps].map((edge) => describeEdge(edge, { withRank }));
  return [`${number}From ${told[0]!.structuralRoot}: ${state}`, ...indent(chain, number.length)];
}

/** Agents that simply find a root share a line; a condition on the target or the command keeps its own. */
function joinWaysIn(edges: Edge[]): Edge[] {
  const kinds = groupBy(edges, ({ relation, id, provenance }) =>
    relation === 'activates' ? id : provenance,
  );
  return [...kinds.values()].map((alike) => {
    const first = alike[0]!;
    const agents = unique(alike.flatMap((edge) => edge.agents));
    const isOneEdge = alike.every(({ id }) => id === first.id);
    return isOneEdge
      ? first
      : { ...first, from: `agent:${agents[0]}`, relation: 'discovers', condition: undefined, agents };
  });
}

/** Without the way into the root, which differs between agents. */
function stepsOf({ edges, structuralRoot }: RootPath): Edge[] {
  return edges.filter(({ toPath }) => toPath !== structuralRoot);
}

function isActive({ active }: RootPath): boolean {
  return active;
}
