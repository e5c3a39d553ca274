import type { Evidence } from '../../model/evidence.ts';
import type { Location, Step } from '../../model/report.ts';
import type { Intake } from '../../redact/intake.ts';
import { sharedText } from '../shared.ts';
import { Attributes } from './attributes.ts';
import { meaningOf, type Meaning } from './meaning.ts';
import { PrivateParts } from './private-parts.ts';
import type { SpanRecord } from './records.ts';

/** Empty, or all zeros in hex or base64. */
const NO_PARENT = /^(?:0*|A{11}=)$/;
const ERROR_STATUS = /^(?:2|(?:STATUS_CODE_)?ERROR)$/i;
/** LangGraph pauses for a person by throwing. The error's text is the question, which is content. */
const INTERRUPT = /^GraphInterrupt: \[/m;
/** It hands over to another agent by throwing too. */
const HANDOFF = /^\s*ParentCommand(?:\n|$)/;
/** LangChain's tracer appends the stack to the message. */
const STACK_FRAME = /\n {4}at .+/g;
const NANOSECONDS = /^\d{1,20}$/;

export interface Service {
  name?: string;
  version?: string;
}

export interface SpanError {
  type?: string;
  message?: string;
}

/** What is kept of a span record. Its times are epoch nanoseconds, which exceed 2^53. */
export interface Span extends Omit<Meaning, 'tool'> {
  id: string;
  parentId?: string;
  name: string;
  start?: bigint;
  end?: bigint;
  /** Present when it failed. */
  error?: SpanError;
  isInterrupted: boolean;
  /** The type of the last exception on a span that did not fail. */
  handledException?: string;
  service: Service;
  answer?: string;
  content: Evidence[];
  source: Location;
  /** Its last step, and what that took from the tree. */
  drafted?: { step: Step; detached?: string; modelCalls: number; toolCalls: number; hasUsage: boolean };
}

export interface Trace {
  id: string;
  spans: Map<string, Span>;
  prompts: Set<string>;
}

export function copySpan(
  record: SpanRecord,
  { service, source }: Pick<Span, 'service' | 'source'>,
  prompts: Set<string>,
  intake: Intake,
): Span {
  const statusMessage = record.status?.message ?? '';
  const isInterrupted = INTERRUPT.test(statusMessage);
  const hasErrorStatus =
    !isInterrupted && !HANDOFF.test(statusMessage) && ERROR_STATUS.test(String(record.status?.code));
  const attributes = new Attributes(record.attributes);
  const { role, tool, labels, usage, cachedTokens } = meaningOf(attributes, hasErrorStatus);
  const errorType = attributes.label('error.type');
  const parentId = String(record.parentSpanId ?? '');
  const isRoot = NO_PARENT.test(parentId);
  // ADK, Strands and the AI SDK catch a call's error, and say so only in an attribute.
  const wasCaught =
    role === 'tool'
      ? errorType !== undefined || attributes.label('gen_ai.tool.status') === 'error'
      : role === 'model' && (errorType !== undefined || labels.finishReason === 'error');
  const hasFailed = hasErrorStatus || (wasCaught && !isRoot);
  const privateParts = new PrivateParts(intake, role, prompts, hasFailed);
  const name = privateParts.addName(record.name);
  privateParts.addAttributes(attributes.unread);

  let exception: SpanError | undefined;
  for (const event of record.events ?? []) {
    const details = new Attributes(event.attributes);
    if (event.name === 'exception')
      exception = { type: details.label('exception.type'), message: details.label('exception.message') };
    privateParts.addEvent(event.name ?? '', details.unread);
  }

  const message = joinMessages(statusMessage, exception?.message)?.replace(STACK_FRAME, '');
  return {
    id: String(record.spanId),
    role,
    labels,
    usage,
    cachedTokens,
    service,
    source,
    parentId: isRoot ? undefined : parentId,
    name: sharedText((role === 'tool' && tool) || name || 'unnamed span'),
    start: nanosecondsOf(record.startTimeUnixNano),
    end: nanosecondsOf(record.endTimeUnixNano),
    error: hasFailed ? { type: errorType ?? exception?.type, message } : undefined,
    isInterrupted,
    handledException: hasFailed ? undefined : exception?.type,
    answer: privateParts.answer,
    content: privateParts.evidence,
    drafted: undefined,
  };
}

/** Zero is protobuf's "not set". */
export function nanosecondsOf(time: string | number | undefined): bigint | undefined {
  const digits = typeof time === 'number' ? time.toFixed(0) : (time ?? '');
  return (NANOSECONDS.test(digits) && BigInt(digits)) || undefined;
}

/** Absent unless both are known and in order. */
export function millisecondsBetween(start: bigint | undefined, end: bigint | undefined): number | undefined {
  return start === undefined || end === undefined || end < start ? undefined : Number(end - start) / 1e6;
}

/** To the microsecond, which is about all that a number can hold of a date. */
export function epochMilliseconds(time: bigint | undefined): number | undefined {
  return time === undefined ? undefined : Number(time / 1000n) / 1000;
}

/** The status usually repeats the exception, with or without its type. */
function joinMessages(status: string, exception = ''): string | undefined {
  if (status.includes(exception)) return status || undefined;
  return exception.includes(status) ? exception : `${status}\n${exception}`;
}
