import type { DraftRun } from '../../model/draft.ts';
import { statusOf, unreportedEnd } from './ending.ts';
import type { Span } from './span.ts';
import type { SpanNode } from './tree.ts';

type Diagnosis = NonNullable<DraftRun['diagnosis']>;

/** A class or a code, and not a sentence, which would be error text. */
const ERROR_CLASS = /^[\w.:$-]{1,80}$/;
const SAYS_NOTHING = new Set(['Error', 'Exception', '_OTHER']);

/** `nodes` are depth first. It takes a true root to decide: a lost parent may have recovered from its child's error. */
export function verdictOn(nodes: readonly SpanNode[]): Pick<DraftRun, 'outcome' | 'diagnosis'> {
  const roots = nodes.filter(({ parent, detached }) => !parent && !detached);
  const failed = roots.findLast(({ span }) => span.error);
  if (failed) return { outcome: 'failed', diagnosis: failure(failed, nodes) };
  if (roots.length === 0) return { outcome: 'unknown', diagnosis: noRoot(nodes) };
  const end = unreportedEnd(nodes);
  if (!end) return { outcome: 'ok' };
  return statusOf(end) === 'failed'
    ? { outcome: 'failed', diagnosis: unreportedFailure(end, nodes) }
    : { outcome: 'stopped', diagnosis: stop(end, nodes) };
}

function unreportedFailure(end: SpanNode, nodes: readonly SpanNode[]): Diagnosis {
  const { span, lastModelCall } = end;
  const diagnosis = span.error
    ? failure(end, nodes)
    : failureAlong(lastModelCall?.error ? [span, lastModelCall] : [span]);
  const advice =
    'The AI SDK records only that the response ended in an error. For a stream, log it in onError.';
  return diagnosis.message === undefined ? { ...diagnosis, advice } : diagnosis;
}

function stop(end: SpanNode, nodes: readonly SpanNode[]): Diagnosis {
  if (!end.span.isInterrupted) {
    const advice = 'The AI SDK records no error when a stream is aborted.';
    return { finding: `${end.span.name} ended before the model finished`, advice, stepId: end.span.id };
  }
  let inner = end;
  for (const node of nodes) if (node.parent === inner && node.span.isInterrupted) inner = node;
  return { finding: `The graph paused at an interrupt in ${inner.span.name}`, stepId: inner.span.id };
}

function failure(root: SpanNode, nodes: readonly SpanNode[]): Diagnosis {
  return failureAlong(errorChain(root, nodes));
}

/** `chain` runs from the outermost span to the cause. */
function failureAlong(chain: readonly Span[]): Diagnosis {
  const root = chain[0]!;
  const cause = chain.at(-1)!;
  const type = cause.error?.type ?? '';
  const code = ERROR_CLASS.test(type) && !SAYS_NOTHING.has(type) ? ` with ${type}` : '';
  const place = cause.role === 'tool' || cause.role === 'model' ? `the ${cause.role} call ` : '';
  const inner = cause === root ? '' : ` in ${place}${cause.name}`;
  return {
    finding: `${root.name} failed${code}${inner}`,
    message: chain.findLast(({ error }) => error?.message)?.error?.message,
    stepId: cause.id,
  };
}

function noRoot(nodes: readonly SpanNode[]): Diagnosis {
  const finding = 'The trace has no root span, so its result is unknown';
  const advice =
    'A span is written when it ends: the process was killed or still running, or the root is in another file.';
  const top = nodes.findLast(({ parent, span }) => !parent && span.error);
  if (!top) return { finding, advice };
  const last = failure(top, nodes);
  return { ...last, finding: `The trace has no root span, and ${last.finding}`, advice };
}

/** One error shows on a span and again on its ancestors. Follows it down from `top` to the deepest. */
function errorChain(top: SpanNode, nodes: readonly SpanNode[]): Span[] {
  const failedAbove = new Map<SpanNode | undefined, SpanNode | undefined>();
  const causes = new Map<SpanNode, SpanNode>();
  for (const node of nodes) {
    const outer = node.parent?.span.error ? node.parent : failedAbove.get(node.parent);
    failedAbove.set(node, outer);
    if (!outer || !node.span.error || wasSurvived(node.span, outer)) continue;
    const rival = causes.get(outer);
    if (!rival || (node.span.end ?? 0n) >= (rival.span.end ?? 0n)) causes.set(outer, node);
  }
  const chain: Span[] = [];
  for (let node: SpanNode | undefined = top; node; node = causes.get(node)) chain.push(node.span);
  return chain;
}

/** The work went on after this error, and `outer` ended on a different one. */
function wasSurvived({ error, end }: Span, outer: SpanNode): boolean {
  const outerMessage = outer.span.error?.message;
  if (outerMessage === undefined || end === undefined || outer.below.lastCallStart < end) return false;
  return (
    error?.message === undefined ||
    (!outerMessage.startsWith(error.message) && !outerMessage.endsWith(error.message))
  );
}
