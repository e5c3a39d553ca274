/* Ends that are no success, and that leave no error status on the spans around them. */
import type { StepStatus } from '../../model/report.ts';
import type { Span } from './span.ts';
import type { SpanNode } from './tree.ts';

const AI_SDK_CALL = /^ai\.(?:generate|stream)(?:Text|Object)$/;
const AI_SDK_STREAM = /^ai\.stream(?:Text|Object)$/;
/** Versions 5 and 6 have these for a finish reason that no model gave. */
const NO_FINISH = new Set([undefined, 'unknown', 'other']);

export function statusOf({ span, lastModelCall }: SpanNode): StepStatus {
  if (span.error) return 'failed';
  if (span.isInterrupted) return 'held';
  const { ownOperation: operation = '', finishReason } = span.labels;
  if (!AI_SDK_CALL.test(operation)) return 'ok';
  if (finishReason === 'error') return 'failed';
  // Only a stream can end on a request that failed; any other call would have thrown.
  if (lastModelCall?.error && AI_SDK_STREAM.test(operation) && NO_FINISH.has(finishReason)) return 'failed';
  return operation === 'ai.streamText' && wasCutOff(finishReason, lastModelCall?.labels.finishReason)
    ? 'unfinished'
    : 'ok';
}

/** The outermost such end that no model or tool call followed. `nodes` are depth first. */
export function unreportedEnd(nodes: readonly SpanNode[]): SpanNode | undefined {
  const ends = nodes.filter(isUnreported);
  if (ends.length === 0) return undefined;
  let lastCallStart = 0n;
  for (const { parent, below } of nodes)
    if (!parent && below.lastCallStart > lastCallStart) lastCallStart = below.lastCallStart;
  const lastStarts = new Map<string, bigint>();
  for (const { span } of nodes)
    if (span.start !== undefined && span.start > (lastStarts.get(span.name) ?? 0n))
      lastStarts.set(span.name, span.start);
  // A graph that is resumed runs the interrupted node again.
  const wasResumed = ({ isInterrupted, name, end }: Span): boolean =>
    isInterrupted && end !== undefined && (lastStarts.get(name) ?? 0n) > end;
  // By starts alone: JavaScript's SDK rounds them down, so a retry can seem to begin before the error.
  return ends.find(
    ({ span, below }) =>
      !wasResumed(span) && ((span.start ?? 0n) >= lastCallStart || below.lastCallStart >= lastCallStart),
  );
}

function isUnreported(node: SpanNode): boolean {
  const { error, labels } = node.span;
  // A stream hands its error to its reader, so the span around it, such as an HTTP request, never sees it.
  if (error) return AI_SDK_STREAM.test(labels.ownOperation ?? '');
  return statusOf(node) !== 'ok';
}

/** An aborted stream has no finish reason, or a placeholder if a step had asked for tools before. */
function wasCutOff(reason: string | undefined, lastCallsReason: string | undefined): boolean {
  if (lastCallsReason === 'tool-calls') return NO_FINISH.has(reason);
  return reason === undefined && NO_FINISH.has(lastCallsReason);
}
