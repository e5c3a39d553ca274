import type { DraftRun } from '../../model/draft.ts';
import { endingOf, statusOf, thrownLimit, unreportedEnd } from './ending.ts';
import { shownMessage } from './step.ts';
import type { SpanNode } from './tree.ts';

type Verdict = Pick<DraftRun, 'outcome' | 'diagnosis' | 'ending'>;
type Diagnosis = NonNullable<DraftRun['diagnosis']>;

/** A class or a code, and not a sentence, which would be error text. */
const ERROR_CLASS = /^[\w.:$-]{1,80}$/;
const SAYS_NOTHING = new Set(['Error', 'Exception', '_OTHER']);

/** `nodes` are depth first. It takes a root to decide: a lost parent may have recovered from its child's error. */
export function verdictOn(nodes: readonly SpanNode[]): Verdict {
  const roots = nodes.filter(({ parent, detached }) => !parent && !detached);
  if (roots.length === 0) return { outcome: 'unknown', diagnosis: noRoot(nodes) };
  const end = roots.findLast(({ outcome }) => outcome.error) ?? unreportedEnd(nodes);
  if (end && statusOf(end) === 'failed') return failedAt(end, nodes);
  if (end) return { outcome: 'stopped', diagnosis: stop(end, nodes) };
  const ending = endingOf(nodes);
  return ending ? { outcome: ending.how === 'error' ? 'failed' : 'stopped', ending } : { outcome: 'ok' };
}

function failedAt(end: SpanNode, nodes: readonly SpanNode[]): Verdict {
  const { outcome, lastModelCall } = end;
  const chain = outcome.error
    ? errorChain(end, nodes)
    : [end, ...(lastModelCall?.outcome.error ? [lastModelCall] : [])];
  const cause = chain.at(-1)!;
  const limit = thrownLimit(end) ?? (cause.role === 'model' ? undefined : thrownLimit(cause));
  if (limit) return { outcome: 'stopped', ending: limit };
  const diagnosis = failureAlong(chain);
  if (cause.role === 'model' && !cause.isInTool && cause.outcome.error?.message)
    return { outcome: 'failed', diagnosis, ending: { how: 'error', stepId: cause.span.id } };
  const advice =
    'The AI SDK records only that the response ended in an error. For a stream, log it in onError.';
  const isSilent = diagnosis.message === undefined && end.span.meaning.ownOperation?.startsWith('ai.');
  return {
    outcome: 'failed',
    diagnosis: isSilent && !cause.outcome.errors ? { ...diagnosis, advice } : diagnosis,
  };
}

function stop(end: SpanNode, nodes: readonly SpanNode[]): Diagnosis {
  if (end.outcome.status !== 'held') {
    const advice = 'The AI SDK records no error when a stream is aborted.';
    return { finding: `${end.span.name} ended before the model finished`, advice, stepId: end.span.id };
  }
  let inner = end;
  for (const node of nodes) if (node.parent === inner && node.outcome.status === 'held') inner = node;
  return { finding: `The graph paused at an interrupt in ${inner.span.name}`, stepId: inner.span.id };
}

/** `chain` runs from the outermost span to the cause. */
function failureAlong(chain: readonly SpanNode[]): Diagnosis {
  const root = chain[0]!;
  const cause = chain.at(-1)!;
  const type = cause.outcome.error?.type ?? '';
  const code = ERROR_CLASS.test(type) && !SAYS_NOTHING.has(type) ? ` with ${type}` : '';
  const place = cause.role === 'tool' || cause.role === 'model' ? `the ${cause.role} call ` : '';
  const inner = cause === root ? '' : ` in ${place}${cause.span.name}`;
  return {
    finding: `${root.span.name} failed${code}${inner}`,
    message: cause.outcome.errors?.length ? undefined : chain.map(shownMessage).findLast(Boolean),
    stepId: cause.span.id,
  };
}

function noRoot(nodes: readonly SpanNode[]): Diagnosis {
  const finding = 'The trace has no root span, so its result is unknown';
  const advice =
    'A span is written when it ends: the process was killed or still running, or the root is in another file.';
  const top = nodes.findLast(({ parent, outcome }) => !parent && outcome.error);
  if (!top) return { finding, advice };
  const last = failureAlong(errorChain(top, nodes));
  return { ...last, finding: `The trace has no root span, and ${last.finding}`, advice };
}

/** One error shows on a span and again on its ancestors. Follows it down from `top` to the deepest. */
function errorChain(top: SpanNode, nodes: readonly SpanNode[]): SpanNode[] {
  const failedAbove = new Map<SpanNode | undefined, SpanNode | undefined>();
  const causes = new Map<SpanNode, SpanNode>();
  for (const node of nodes) {
    const outer = node.parent?.outcome.error ? node.parent : failedAbove.get(node.parent);
    failedAbove.set(node, outer);
    if (!outer || !node.outcome.error || wasSurvived(node, outer)) continue;
    const rival = causes.get(outer);
    if (!rival || (node.span.end ?? 0n) >= (rival.span.end ?? 0n)) causes.set(outer, node);
  }
  const chain: SpanNode[] = [];
  for (let node: SpanNode | undefined = top; node; node = causes.get(node)) chain.push(node);
  return chain;
}

/** The work went on after this error, and `outer` ended on a different one. */
function wasSurvived({ outcome: { error }, span: { end } }: SpanNode, outer: SpanNode): boolean {
  const outerMessage = outer.outcome.error?.message;
  if (outerMessage === undefined || end === undefined || outer.below.lastCallStart < end) return false;
  return (
    error?.message === undefined ||
    (!outerMessage.startsWith(error.message) && !outerMessage.endsWith(error.message))
  );
}
