import { countEach, sum, unique } from '../../common/collections.ts';
import { formatCount } from '../../common/units.ts';
import type { DraftRun, WithheldTexts } from '../../model/draft.ts';
import type { Facts } from '../../model/evidence.ts';
import { compareText } from '../../report/order.ts';
import { facts, marked, optionalFact } from '../facts.ts';
import { epochMilliseconds, millisecondsBetween, type Origin, type Span } from './span.ts';
import { draftSteps, evaluationsOf, withoutIds } from './step.ts';
import { isModelCall, type SpanNode } from './tree.ts';
import { countUsage } from './usage.ts';
import { verdictOn } from './verdict.ts';

const NAMES_LISTED = 12;

/** `nodes` are depth first, and there is at least one. */
export function draftRun(id: string, nodes: readonly SpanNode[], withheld: WithheldTexts): DraftRun {
  const spans = nodes.map(({ span }) => span);
  const lead = leadingSpan(nodes);
  const title = (!isSetUp(lead) && lead.meaning.agent) || lead.name;
  const { first, last } = extentOf(spans);
  const usage = countUsage(nodes);
  return {
    id,
    key: `otlp:${withoutIds(title)}`,
    title,
    ...verdictOn(nodes),
    producer: producerOf(lead.origin),
    traceId: id,
    start: epochMilliseconds(first),
    duration: millisecondsBetween(first, last),
    usage,
    cost: costOf(nodes),
    lacks: nodes.some(isCodexCall) ? ['exit codes'] : undefined,
    sources: unique(spans.map(({ origin }) => origin.source.path)).sort(compareText),
    evidence: [overview(nodes), ...nodes.flatMap(evaluationsOf).slice(0, NAMES_LISTED)],
    steps: draftSteps(nodes),
    transitions: [],
    stops: [],
    decisions: [],
    withheld: [withheld],
  };
}

function extentOf(spans: readonly Span[]): { first?: bigint; last?: bigint } {
  let first: bigint | undefined;
  let last: bigint | undefined;
  const include = (time: bigint | undefined): void => {
    if (time === undefined) return;
    if (first === undefined || time < first) first = time;
    if (last === undefined || time > last) last = time;
  };
  for (const { start, end } of spans) {
    include(start);
    include(end);
  }
  return { first, last };
}

/** The root is often an HTTP request, which says less than the agent under it. */
function leadingSpan(nodes: readonly SpanNode[]): Span {
  const agent = nodes.find(({ role }) => role === 'agent');
  const root = nodes.find(({ parent, detached, span }) => !parent && !detached && !isSetUp(span));
  return (agent ?? root ?? nodes[0]!).span;
}

function isCodexCall({ role, span }: SpanNode): boolean {
  return role === 'tool' && /^codex/.test(span.origin.service ?? '');
}

function isSetUp({ meaning }: Span): boolean {
  return meaning.operation === 'create_agent';
}

/** An SDK that was given no name calls the service `unknown_service`. */
function producerOf({ service: name, version }: Origin): DraftRun['producer'] {
  return name && !name.startsWith('unknown_service') ? { name, version } : { name: 'OpenTelemetry' };
}

/** Absent unless each span whose tokens count has one. */
function costOf(nodes: readonly SpanNode[]): number | undefined {
  const costs = nodes.filter(({ usage }) => usage).map(({ span }) => span.meaning.cost ?? NaN);
  return sum(costs) || undefined;
}

function overview(nodes: readonly SpanNode[]): Facts {
  const models = nodes.filter(isModelCall).map(({ span }) => span.meaning.model ?? span.name);
  const tools = nodes.filter(({ role }) => role === 'tool').map(({ span }) => span.name);
  return facts('Trace', [
    marked('volatile', optionalFact('Spans', formatCount(nodes.length))),
    optionalFact('Model calls', tally(models)),
    marked('volatile', optionalFact('Tool calls', tally(tools))),
  ]);
}

/** "search ×3, fetch", the most frequent first. */
function tally(names: readonly string[]): string {
  const counts = countEach(names);
  const listed = [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, NAMES_LISTED)
    .map(([name, count]) => (count === 1 ? name : `${name} ×${formatCount(count)}`));
  const others = counts.size - listed.length;
  return listed.join(', ') + (others > 0 ? ` and ${formatCount(others)} more` : '');
}
