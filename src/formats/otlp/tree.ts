import { groupBy } from '../../common/collections.ts';
import type { Usage } from '../../model/report.ts';
import { compareText, cutCycles } from '../../report/order.ts';
import { isSameCall, shownErrors } from './call.ts';
import type { Role } from './meaning.ts';
import type { Notes } from './notes.ts';
import { joinMessages, type Outcome, type Span } from './span.ts';

/** A span, and what it comes to beside the others. */
export interface SpanNode {
  span: Span;
  logged?: Notes;
  parent?: SpanNode;
  /** Why a span that names a parent is a root. */
  detached?: 'missing-parent' | 'parent-cycle';
  /** The nearest agent or call around it. */
  host?: SpanNode;
  isInTool: boolean;
  /** A second view of a call has no role. */
  role: Role;
  outcome: Outcome;
  /** It records a response that another span records too. */
  isTwin: boolean;
  /** The tokens that count on it, and on no other span. */
  usage?: Usage;
  below: Below;
  /** The last of its children that is a request to a model. */
  lastModelCall?: SpanNode;
}

/** What a span's descendants hold. */
interface Below {
  /** Wrappers of one request to a model count as one call. */
  modelCalls: number;
  toolCalls: number;
  /** When the last model or tool call began, or zero. */
  lastCallStart: bigint;
  /** The last failure whose message is a tool's output. */
  toolFailure?: Outcome;
}

/** The spans of one trace, depth first, with siblings by start, end and id. */
export function buildTree(spans: Iterable<Span>, logged: ReadonlyMap<string, Notes>): SpanNode[] {
  const nodes = [...spans].sort(byStart).map((span): SpanNode => ({
    span,
    logged: logged.get(span.id),
    isInTool: false,
    role: span.meaning.role,
    outcome: outcomeOf(span, logged.get(span.id)),
    isTwin: false,
    below: { modelCalls: 0, toolCalls: 0, lastCallStart: 0n },
  }));
  linkParents(nodes);
  markTwins(nodes);
  const ordered = parentsFirst(nodes);
  for (const node of ordered) place(node);
  const lastParts = new Map<SpanNode, SpanNode>();
  for (const node of ordered.toReversed()) {
    settle(node, lastParts.get(node));
    const whole = wholeOf(node);
    const later = whole && lastParts.get(whole);
    // A part that failed was tried again, unless it ended last.
    const failedLast =
      later && node.outcome.status !== 'ok' && (node.span.end ?? 0n) >= (later.span.end ?? 0n);
    if (whole && (!later || failedLast)) lastParts.set(whole, node);
    if (node.parent) addTo(node.parent.below, node);
  }
  return ordered;
}

export function isModelCall({ role, isTwin, below }: SpanNode): boolean {
  return role === 'model' && !isTwin && below.modelCalls === 0;
}

export function isEmbedding({ span }: SpanNode): boolean {
  return /embed/i.test(span.meaning.operation ?? '');
}

export function finishReasonOf({ span, logged }: SpanNode): string | undefined {
  const inResponse =
    span.meaning.role === 'model' ? (span.notes.finishReason ?? logged?.finishReason) : undefined;
  return span.meaning.finishReason ?? inResponse;
}

/** An exception may be sent as a log record, apart from the span that failed with it. */
function outcomeOf({ outcome, call }: Span, logged: Notes | undefined): Outcome {
  if (!outcome.error || !logged?.exception) return outcome;
  const type = outcome.error.type ?? logged.exception.type;
  const message = joinMessages(outcome.error.message, logged.exception.message);
  const errors =
    outcome.errors?.length === 0 ? shownErrors(message, call?.fields.call?.does) : outcome.errors;
  return { ...outcome, error: { type, message }, errors };
}

function place(node: SpanNode): void {
  const { parent } = node;
  if (!parent) return;
  node.host = parent.role === 'other' ? parent.host : parent;
  node.isInTool = parent.isInTool || parent.role === 'tool';
  if (node.role === 'model') parent.lastModelCall = node;
  const outer = node.host?.span.call;
  if (outer && node.span.call && isSameCall(outer, node.span.call)) node.role = 'other';
}

/** The call whose outcome `node` tells. */
function wholeOf({ span, role, host }: SpanNode): SpanNode | undefined {
  return role === 'other' && host?.role === (span.call ? 'tool' : span.partOf) ? host : undefined;
}

function settle(node: SpanNode, lastPart: SpanNode | undefined): void {
  const { status, error, errors } = node.outcome;
  const { toolFailure } = node.below;
  const saysNoMore = status === 'ok' || (status === 'failed' && error?.message === undefined);
  if (lastPart && lastPart.outcome.status !== 'ok' && saysNoMore) node.outcome = lastPart.outcome;
  else if (!errors && toolFailure && error?.message?.includes(toolFailure.error!.message!.trim()))
    node.outcome = { ...node.outcome, errors: toolFailure.errors };
}

/** Two instrumentations can each record one response, side by side. `nodes` are in the order they began. */
function markTwins(nodes: readonly SpanNode[]): void {
  const wrappers = new Set<SpanNode | undefined>();
  const calls = nodes.filter(({ role }) => role === 'model');
  // Each ancestor is visited once.
  for (const call of calls)
    for (let outer = call.parent; outer && !wrappers.has(outer); outer = outer.parent) wrappers.add(outer);
  const lastByKey = new Map<string, Span>();
  for (const node of calls.filter((call) => !wrappers.has(call))) {
    const { span } = node;
    const { responseId, usage } = span.meaning;
    if (!usage?.inputTokens) continue;
    const [id, counts] = [`id ${responseId ?? span.id}`, `counts ${usage.inputTokens} ${usage.outputTokens}`];
    const [sameId, sameCounts] = [lastByKey.get(id), lastByKey.get(counts)];
    const overlaps = (other: Span): boolean => (span.start ?? 0n) < (other.end ?? 0n);
    // A mock or a cache gives one id to many responses, and parallel calls can have equal counts.
    node.isTwin =
      (sameId !== undefined && (overlaps(sameId) || sameId.name !== span.name)) ||
      (sameCounts !== undefined && overlaps(sameCounts) && isOtherView(sameCounts, span));
    if (!node.isTwin) lastByKey.set(id, span).set(counts, span);
  }
}

function isOtherView(a: Span, b: Span): boolean {
  const hasTwoIds = a.meaning.responseId !== undefined && b.meaning.responseId !== undefined;
  return a.origin.scope !== b.origin.scope && !hasTwoIds;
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
  // A caller in another process is no loss, if the work here began with its call.
  const first = nodes.find(({ parent }) => !parent);
  if (first?.detached !== 'missing-parent' || !first.span.hasRemoteParent) return;
  for (const node of nodes)
    if (node.detached === 'missing-parent' && node.span.hasRemoteParent) node.detached = undefined;
}

function parentsFirst(nodes: readonly SpanNode[]): SpanNode[] {
  const lastChildFirst = groupBy(nodes.toReversed(), ({ parent }) => parent);
  const ordered: SpanNode[] = [];
  const pending: SpanNode[] = lastChildFirst.get(undefined) ?? [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    ordered.push(node);
    for (const child of lastChildFirst.get(node) ?? []) pending.push(child);
  }
  return ordered;
}

function addTo(total: Below, child: SpanNode): void {
  const { span, role, outcome, below } = child;
  total.modelCalls += below.modelCalls + Number(isModelCall(child));
  total.toolCalls += below.toolCalls + Number(role === 'tool');
  total.toolFailure ??= outcome.errors && outcome.error?.message ? outcome : below.toolFailure;
  const callStart = role === 'model' || role === 'tool' ? (span.start ?? 0n) : 0n;
  for (const start of [callStart, below.lastCallStart])
    if (start > total.lastCallStart) total.lastCallStart = start;
}
