import type { DraftRun } from '../../model/draft.ts';
import type { Facts } from '../../model/evidence.ts';
import { compareText } from '../../report/order.ts';
import type { Step, Usage } from '../../model/report.ts';
import { formatCount } from '../../common/units.ts';
import { facts, marked, optionalFact, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import { epochMilliseconds, millisecondsBetween, type Service, type Span, type Trace } from './span.ts';
import { countOf, withoutIds } from './step.ts';
import { isModelCall, ownsUsage, type SpanNode } from './tree.ts';
import { verdictOn } from './verdict.ts';

const NAMES_LISTED = 12;

/** `nodes` are depth first, and there is at least one. */
export function draftRun(trace: Trace, nodes: readonly SpanNode[], steps: Step[]): DraftRun {
  const spans = nodes.map(({ span }) => span);
  const lead = leadingSpan(nodes);
  const title = lead.labels.agent ?? lead.name;
  const { first, last } = extentOf(spans);
  const counted = nodes.filter(ownsUsage).map(({ span }) => span);
  const { outcome, diagnosis } = verdictOn(nodes);
  return {
    id: trace.id,
    key: `otlp:${withoutIds(title)}`,
    title,
    outcome,
    diagnosis,
    producer: producerOf(lead.service),
    traceId: trace.id,
    start: epochMilliseconds(first),
    duration: millisecondsBetween(first, last),
    usage: totalUsage(counted),
    sources: [...new Set(spans.map(({ source }) => source.path))].sort(compareText),
    evidence: [overview(nodes, counted)],
    steps,
    transitions: NONE,
    stops: NONE,
    decisions: NONE,
    prompts: [...trace.prompts],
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
  const agent = nodes.find(({ span }) => span.role === 'agent');
  return (agent ?? nodes.find(({ parent, detached }) => !parent && !detached) ?? nodes[0]!).span;
}

/** An SDK that was given no name calls the service `unknown_service`. */
function producerOf({ name, version }: Service): DraftRun['producer'] {
  return name && !name.startsWith('unknown_service') ? { name, version } : { name: 'OpenTelemetry' };
}

function totalUsage(counted: readonly Span[]): Usage | undefined {
  const inputTokens = sum(counted.map(({ usage }) => usage?.inputTokens));
  const outputTokens = sum(counted.map(({ usage }) => usage?.outputTokens));
  return inputTokens === undefined || outputTokens === undefined ? undefined : { inputTokens, outputTokens };
}

function overview(nodes: readonly SpanNode[], counted: readonly Span[]): Facts {
  const spans = nodes.map(({ span }) => span);
  return facts('Trace', [
    marked('volatile', optionalFact('Spans', formatCount(spans.length))),
    optionalFact(
      'Model calls',
      tally(nodes.filter(isModelCall).map(({ span }) => span.labels.model ?? span.name)),
    ),
    marked(
      'volatile',
      optionalFact('Tool calls', tally(spans.filter(({ role }) => role === 'tool').map(({ name }) => name))),
    ),
    marked(
      'volatile',
      optionalFact('Cached input tokens', countOf(sum(counted.map(({ cachedTokens }) => cachedTokens)))),
    ),
  ]);
}

/** Absent when no number is: unknown is not zero. */
function sum(numbers: (number | undefined)[]): number | undefined {
  const known = present(numbers);
  return known.length === 0 ? undefined : known.reduce((total, number) => total + number);
}

/** "search ×3, fetch", the most frequent first. */
function tally(names: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const listed = [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, NAMES_LISTED)
    .map(([name, count]) => (count === 1 ? name : `${name} ×${formatCount(count)}`));
  const others = counts.size - listed.length;
  return listed.join(', ') + (others > 0 ? ` and ${formatCount(others)} more` : '');
}
