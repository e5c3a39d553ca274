import { append } from '../../common/collections.ts';
import { compareText, cutCycles } from '../../report/order.ts';
import type { Span } from './span.ts';

export interface SpanNode {
  span: Span;
  parent?: SpanNode;
  /** Why a span that names a parent is a root. */
  detached?: 'missing-parent' | 'parent-cycle';
  below: Below;
  /** The last of its children that is a request to a model. */
  lastModelCall?: Span;
}

/** What a span's descendants hold. */
interface Below {
  /** Wrappers of one request to a model count as one call. */
  modelCalls: number;
  toolCalls: number;
  hasUsage: boolean;
  /** When the last model or tool call began, or zero. */
  lastCallStart: bigint;
}

/** The spans of one trace, depth first, with siblings by start, end and id. */
export function buildTree(spans: Iterable<Span>): SpanNode[] {
  const nodes = [...spans].sort(byStart).map((span): SpanNode => ({
    span,
    below: { modelCalls: 0, toolCalls: 0, hasUsage: false, lastCallStart: 0n },
  }));
  linkParents(nodes);
  const ordered = parentsFirst(nodes);
  for (const node of ordered.toReversed()) if (node.parent) addTo(node.parent.below, node);
  for (const { span, parent } of ordered) if (parent && span.role === 'model') parent.lastModelCall = span;
  return ordered;
}

export function isModelCall({ span, below }: SpanNode): boolean {
  return span.role === 'model' && below.modelCalls === 0;
}

/** Wrapper spans repeat or sum the usage of the calls inside them. */
export function ownsUsage({ span, below }: SpanNode): boolean {
  return span.usage !== undefined && !below.hasUsage;
}

/** JavaScript's SDK records starts in whole milliseconds, so a quick tool ties with the call after it. */
function byStart(a: Span, b: Span): number {
  return compareTimes(a.start, b.start) || compareTimes(a.end, b.end) || compareText(a.id, b.id);
}

function compareTimes(first = 0n, second = 0n): number {
  return first < second ? -1 : first > second ? 1 : 0;
}

function linkParents(nodes: readonly SpanNode[]): void {
  const indexById = new Map<string | undefined, number>();
  nodes.forEach(({ span }, index) => indexById.set(span.id, index));
  const parents = nodes.map(({ span }) => indexById.get(span.parentId) ?? -1);
  cutCycles(parents);
  nodes.forEach((node, index) => {
    const { parentId } = node.span;
    node.parent = parents[index]! < 0 ? undefined : nodes[parents[index]!];
    if (!node.parent && parentId !== undefined)
      node.detached = indexById.has(parentId) ? 'parent-cycle' : 'missing-parent';
  });
}

function parentsFirst(nodes: readonly SpanNode[]): SpanNode[] {
  const lastChildFirst = new Map<SpanNode | undefined, SpanNode[]>();
  for (const node of nodes.toReversed()) append(lastChildFirst, node.parent, node);
  const ordered: SpanNode[] = [];
  const pending = lastChildFirst.get(undefined) ?? [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    ordered.push(node);
    for (const child of lastChildFirst.get(node) ?? []) pending.push(child);
  }
  return ordered;
}

function addTo(total: Below, child: SpanNode): void {
  const { span, below } = child;
  total.modelCalls += below.modelCalls + Number(isModelCall(child));
  total.toolCalls += below.toolCalls + Number(span.role === 'tool');
  // A streamed call can record zeros, and leave the real counts to its wrapper.
  total.hasUsage ||= below.hasUsage || Boolean(span.usage?.inputTokens || span.usage?.outputTokens);
  const callStart = span.role === 'model' || span.role === 'tool' ? (span.start ?? 0n) : 0n;
  for (const start of [callStart, below.lastCallStart])
    if (start > total.lastCallStart) total.lastCallStart = start;
}
