/* Ends that are no success, and that leave no error status on the spans around them. */
import { stopOf } from '../../conversation/stops.ts';
import type { Ending, StepStatus } from '../../model/report.ts';
import { finishReasonOf, isEmbedding, isModelCall, type SpanNode } from './tree.ts';

const AI_SDK_CALL = /^ai\.(?:generate|stream)(?:Text|Object)$/;
const AI_SDK_STREAM = /^ai\.stream(?:Text|Object)$/;
/** Versions 5 and 6 have these for a finish reason that no model gave. */
const NO_FINISH = new Set([undefined, 'unknown', 'other']);

const CUT_SHORT: Record<string, Ending | undefined> = {
  tokens: { how: 'limit', limit: 'tokens' },
  context: { how: 'limit', limit: 'context' },
  refusal: { how: 'refusal' },
  filtered: { how: 'filtered' },
};
const OUT_OF_STEPS: Ending = { how: 'limit', limit: 'turns' };

/** What frameworks throw at a limit of their own, by its class or the start of its message. */
const THROWN: [RegExp, Ending][] = [
  [
    /^(?:MaxTurnsExceeded|Max turns (?:\(\d+\) )?exceeded|GraphRecursionError|Recursion limit of \d+ reached|LlmCallsLimitExceeded|AgentMaxStepsError)/,
    OUT_OF_STEPS,
  ],
  [/^UsageLimitExceeded/, { how: 'limit' }],
  [/^(?:MaxTokensReachedException|LengthFinishReasonError)/, CUT_SHORT.tokens!],
  [/^ContextWindowOverflowException/, CUT_SHORT.context!],
  [/^ContentFilterFinishReasonError/, CUT_SHORT.filtered!],
];

export function thrownLimit({ span, outcome: { error } }: SpanNode): Ending | undefined {
  const texts = [error?.type?.split('.').at(-1) ?? '', error?.message ?? ''];
  const ending = THROWN.find(([pattern]) => texts.some((text) => pattern.test(text)))?.[1];
  return ending && { ...ending, stepId: span.id };
}

/** How the agent's last request to the model ended, if not with an answer. A subagent's requests do not decide. */
export function endingOf(nodes: readonly SpanNode[]): Ending | undefined {
  const own = nodes.filter((node) => !node.isInTool && !isEmbedding(node));
  const last = lastToEnd(own.filter(isModelCall));
  const agent = lastToEnd(own.filter(({ role }) => role === 'agent').reverse());
  const speaker = last ?? agent;
  if (!speaker) return undefined;
  const stepId = speaker.span.id;
  const isCurrent = (node: SpanNode): boolean => (node.span.end ?? 0n) >= (speaker.span.start ?? 0n);
  const calls = own.filter(
    ({ role, span }) => role === 'tool' && (span.start ?? 0n) >= (speaker.span.start ?? 0n),
  );
  if (last?.outcome.status === 'failed')
    return calls.some(({ span }) => (span.start ?? 0n) > (last.span.end ?? 0n))
      ? undefined
      : { how: 'error', stepId };

  // The call, a wrapper of it, or the agent may hold the reason, and a call for several choices has one for each.
  const stopAt = (node?: SpanNode): ReturnType<typeof stopOf> =>
    stopOf(node && finishReasonOf(node)?.split(', ').at(-1));
  const stop = stopAt(last) ?? stopAt(speaker.host) ?? stopAt(agent && isCurrent(agent) ? agent : undefined);
  const cutShort = stop && CUT_SHORT[stop];
  if (cutShort) return { ...cutShort, stepId };
  if (own.some((node) => node.span.notes.isOutOfSteps && isCurrent(node))) return { ...OUT_OF_STEPS, stepId };

  // A call of a tool is also how a model hands in a structured answer, or asks a caller outside the trace.
  if (stop !== 'more' || !agent || agent.span.meaning.ownOperation?.endsWith('Object')) return undefined;
  if (calls.some(({ span }) => span.call?.isAnswer)) return undefined;
  if (stopAt(agent) === 'more' || (speaker.host?.role === 'agent' && stopAt(speaker.host) === 'more'))
    return { ...OUT_OF_STEPS, stepId };
  return calls.length > 0 && !agent.span.notes.hasAnswer ? { how: 'unanswered', stepId } : undefined;
}

function lastToEnd(nodes: readonly SpanNode[]): SpanNode | undefined {
  let last: SpanNode | undefined;
  for (const node of nodes) if (!last || (node.span.end ?? 0n) >= (last.span.end ?? 0n)) last = node;
  return last;
}

export function statusOf({ span, outcome, lastModelCall }: SpanNode): StepStatus {
  const { ownOperation: operation = '', finishReason } = span.meaning;
  if (outcome.status !== 'ok' || !AI_SDK_CALL.test(operation)) return outcome.status;
  if (finishReason === 'error') return 'failed';
  // Only a stream can end on a request that failed; any other call would have thrown.
  if (lastModelCall?.outcome.error && AI_SDK_STREAM.test(operation) && NO_FINISH.has(finishReason))
    return 'failed';
  const lastReason = lastModelCall?.span.meaning.finishReason;
  return operation === 'ai.streamText' && wasCutOff(finishReason, lastReason) ? 'unfinished' : 'ok';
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
  const wasResumed = ({ outcome, span: { name, end } }: SpanNode): boolean =>
    outcome.status === 'held' && end !== undefined && (lastStarts.get(name) ?? 0n) > end;
  // By starts alone: JavaScript's SDK rounds them down, so a retry can seem to begin before the error.
  return ends.find(
    (node) =>
      !wasResumed(node) &&
      ((node.span.start ?? 0n) >= lastCallStart || node.below.lastCallStart >= lastCallStart),
  );
}

function isUnreported(node: SpanNode): boolean {
  const { status, error } = node.outcome;
  // A stream hands its error to its reader, so the span around it, such as an HTTP request, never sees it.
  if (error) return AI_SDK_STREAM.test(node.span.meaning.ownOperation ?? '');
  return status === 'held' || statusOf(node) !== status;
}

/** An aborted stream has no finish reason, or a placeholder if a step had asked for tools before. */
function wasCutOff(reason: string | undefined, lastCallsReason: string | undefined): boolean {
  if (lastCallsReason === 'tool-calls') return NO_FINISH.has(reason);
  return reason === undefined && NO_FINISH.has(lastCallsReason);
}
