import { isShortName, wordOf } from '../../conversation/words.ts';
import type { RecognisedError } from '../../model/call.ts';
import type { Location, StepStatus } from '../../model/report.ts';
import { Attributes } from './attributes.ts';
import { callOf, type SpanCall } from './call.ts';
import { TASK } from './content.ts';
import { meaningOf, type Meaning } from './meaning.ts';
import { Notes, type Intakes, type SpanError } from './notes.ts';
import { partOf } from './parts.ts';
import type { SpanRecord } from './records.ts';

/** Empty, or all zeros in hex or base64. */
const NO_PARENT = /^(?:0*|A{11}=)$/;
/** Two bits of a span's flags: that it is known where the parent is, and that it is in another process. */
const REMOTE_PARENT = 0x300;
const ERROR_STATUS = /^(?:2|(?:STATUS_CODE_)?ERROR)$/i;
/** LangGraph pauses for a person by throwing. The error's text is the question, which is content. */
const INTERRUPT = /^GraphInterrupt: \[/m;
/** It hands over to another agent by throwing too. */
const HANDOFF = /^\s*ParentCommand(?:\n|$)/;
/** LangChain's tracer appends the stack to the message. */
const STACK_FRAME = /\n {4}at .+/g;
/** Instrumentation of CrewAI names a task by its whole prompt. */
const TASK_SUFFIX = '.task';
const NANOSECONDS = /^\d{1,20}$/;

/** Who wrote a span. */
export interface Origin {
  service?: string;
  version?: string;
  /** The name of the instrumentation. */
  scope?: string;
  source: Location;
}

export interface Outcome {
  status: StepStatus;
  /** Present when it failed. */
  error?: SpanError;
  /** Present when the error's message is a tool's output, of which only these may be shown. */
  errors?: RecognisedError[];
  exitCode?: number;
}

/** What is kept of a span record. Its times are epoch nanoseconds, which exceed 2^53. */
export interface Span {
  id: string;
  parentId?: string;
  hasRemoteParent: boolean;
  name: string;
  start?: bigint;
  end?: bigint;
  meaning: Meaning;
  outcome: Outcome;
  call?: SpanCall;
  /** Its outcome is that of the call around it. */
  partOf?: 'tool' | 'model';
  notes: Notes;
  origin: Origin;
}

export function copySpan(record: SpanRecord, origin: Origin, intakes: Intakes): Span {
  const statusMessage = record.status?.message ?? '';
  const isInterrupted = INTERRUPT.test(statusMessage);
  const hasErrorStatus =
    !isInterrupted && !HANDOFF.test(statusMessage) && ERROR_STATUS.test(String(record.status?.code));
  const attributes = new Attributes(record.attributes);
  const notes = new Notes(intakes);
  let name = record.name || 'unnamed span';
  const meaning = meaningOf(name, attributes, hasErrorStatus);
  const { role, model, agent } = meaning;
  // A system prompt is likely to mention both.
  intakes.run.noteNames(wordOf(model), agent !== undefined && isShortName(agent) ? agent : undefined);
  if (role === 'model') intakes.run.noteNames(wordOf(/^\w+ (.*\d.*)/.exec(name.slice(0, 100))?.[1]));
  if (name.endsWith(TASK_SUFFIX) && /\s/.test(name)) {
    notes.addContent(TASK, name.slice(0, -TASK_SUFFIX.length), role);
    name = 'task';
  }
  const events = (record.events ?? []).map((event) => {
    const details = new Attributes(event.attributes);
    return { name: details.label('event.name') ?? event.name ?? '', attributes: details };
  });
  const thrown = events.filter((event) => event.name === 'exception');
  for (const event of thrown) notes.addEvent(event.name, event.attributes, role);

  const parentId = idOf(record.parentSpanId ?? '');
  const isRoot = NO_PARENT.test(parentId);
  const errorType = attributes.label('error.type');
  // ADK, Strands and the AI SDK catch a call's error, and say so only in an attribute.
  const wasCaught =
    role === 'tool'
      ? errorType !== undefined || attributes.label('gen_ai.tool.status') === 'error'
      : role === 'model' && (errorType !== undefined || meaning.finishReason === 'error');
  const error = {
    type: errorType ?? notes.exception?.type,
    message: joinMessages(statusMessage, notes.exception?.message)?.replace(STACK_FRAME, ''),
  };
  const own: Outcome =
    hasErrorStatus || (wasCaught && !isRoot)
      ? { status: 'failed', error }
      : { status: isInterrupted ? 'held' : 'ok' };
  const given = { name, attributes, events, outcome: own };
  const part = partOf(given, intakes.run);
  const outcome = part?.outcome ?? own;
  const tool = role === 'tool' ? callOf(meaning.tool ?? name, { ...given, outcome }, intakes.run) : undefined;

  notes.addAttributes(attributes.unread, role);
  for (const event of events)
    if (event.name !== 'exception') notes.addEvent(event.name, event.attributes, role);
  return {
    id: idOf(record.spanId),
    parentId: isRoot ? undefined : parentId,
    hasRemoteParent: (Number(record.flags) & REMOTE_PARENT) === REMOTE_PARENT,
    name: tool?.call.fields.name ?? name,
    start: nanosecondsOf(record.startTimeUnixNano),
    end: nanosecondsOf(record.endTimeUnixNano),
    meaning,
    outcome: tool?.outcome ?? outcome,
    call: tool?.call,
    partOf: role === 'other' ? part?.of : undefined,
    notes,
    origin,
  };
}

/** Hex has no letter case. Base64 has, and an id in it never has the length of one in hex. */
export function idOf(id: string | number): string {
  const text = String(id);
  return /^(?:[\da-f]{16}){1,2}$/i.test(text) ? text.toLowerCase() : text;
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
export function joinMessages(status = '', exception = ''): string | undefined {
  if (status.includes(exception)) return status || undefined;
  return exception.includes(status) ? exception : `${status}\n${exception}`;
}
