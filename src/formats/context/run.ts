import { unique } from '../../common/collections.ts';
import { parseTime } from '../../input/time.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { FoundProblem } from '../../report/problems.ts';
import type { Step, StepKind } from '../../model/report.ts';
import { formatCount } from '../../common/units.ts';
import { fact, facts, marked, optionalFact } from '../facts.ts';
import { describeAction } from './action-step.ts';
import type { Command } from './command.ts';
import { describeInvocation, describePosition, excuseForNoEnd } from './invocation-step.ts';
import type { StepBody, Moment, Span } from './spans.ts';
import type { Trace } from './trace.ts';
import { decidingInvocation, QUERIES, verdictOn } from './verdict.ts';

export function draftRun(trace: Trace, statePaths: readonly string[]): DraftRun {
  const [traceId = '', ...laterTraceIds] = trace.numbering.traceIds;
  const deciding = decidingInvocation(trace);
  const isDated = trace.earliest <= trace.latest;
  return {
    id: traceId,
    key: keyOf(trace),
    title: deciding?.command ? withProgram(deciding.command, 'name') : 'Context CLI trace',
    ...verdictOn(deciding),
    producer: { name: deciding?.command?.isOtherProgram ? 'Workspace recorder' : 'Context CLI' },
    traceId,
    start: isDated ? trace.earliest : undefined,
    duration: isDated ? trace.latest - trace.earliest : undefined,
    sources: unique([trace.source.path, ...statePaths]),
    evidence: [
      facts('Trace', [
        optionalFact('Graph', trace.graph),
        optionalFact('Last position', trace.position && describePosition(trace.position)),
        marked('volatile', fact('Events', formatCount(trace.events))),
        marked('volatile', optionalFact('Later trace ids', laterTraceIds.join(', '))),
      ]),
    ],
    steps: trace.spans.map((span) => stepOf(span, trace)),
    transitions: trace.transitions.slice(),
    stops: trace.stops.slice(),
    decisions: [],
    withheld: [trace.withheld],
  };
}

/** By the first command that does any work, since which one comes last depends on how the run went. */
function keyOf({ invocations }: Trace): string {
  const first = [...invocations.values()].find(
    ({ command }) => command && !command.isHelp && !QUERIES.has(command.words[0] ?? ''),
  );
  return first?.command ? withProgram(first.command, 'key') : 'context';
}

function withProgram(command: Command, field: 'name' | 'key'): string {
  return command.isOtherProgram ? command[field] : `context ${command[field]}`;
}

/** Invocations, actions and scopes that lack their start or their end. */
export function unpairedSpans(trace: Trace): FoundProblem[] {
  const problems: FoundProblem[] = [];
  for (const span of trace.spans) {
    if (span.type === 'lone event' || (span.type === 'invocation' && !span.invocationId)) continue;
    const { event, line } = span.first;
    if (span.type === 'invocation' ? !span.command : !span.hasStart) {
      problems.push({
        code: 'missing-start',
        message: `The ${span.type} at event ${event} has no start.`,
        line,
      });
    }
    if (!span.end && !(span.type === 'invocation' && excuseForNoEnd(span, trace))) {
      problems.push({ code: 'missing-end', message: `The ${span.type} at event ${event} has no end.`, line });
    }
  }
  return problems;
}

function stepOf(span: Span, trace: Trace): Step {
  // An invocation also depends on events that are not its own: its parent's start, and what excuses a missing end.
  if (
    span.type === 'invocation' &&
    !(span.end && span.invocationId && span.step?.parentId === parentIdOf(span, trace))
  )
    span.step = undefined;
  return (span.step ??= toStep(span, trace));
}

function toStep(span: Span, trace: Trace): Step {
  const { key, name, status, summary, message, evidence } = bodyOf(span, trace);
  const end = endOf(span, trace);
  const hasStart = span.type === 'invocation' || (span.type !== 'lone event' && span.hasStart);
  const duration = recordedDuration(span) ?? (hasStart ? elapsed(span.first, end) : undefined);
  const { at } = span.first;
  return {
    id: span.id,
    parentId: parentIdOf(span, trace),
    key,
    name,
    kind: kindOf(span),
    status,
    summary,
    message,
    start: hasStart || at === undefined ? at : parseTime(at - (duration ?? 0)),
    duration,
    firstEvent: span.first.event,
    lastEvent: end?.event,
    source: trace.source.at(span.first.line),
    evidence,
  };
}

function bodyOf(span: Span, trace: Trace): StepBody {
  if (span.type === 'invocation') return describeInvocation(span, trace);
  return span.type === 'action' ? describeAction(span) : span.body;
}

/** Only what has an id or a recorded start counts as an invocation, an action or a scope. */
function kindOf(span: Span): StepKind {
  if (span.type === 'lone event') return 'step';
  return (span.type === 'invocation' ? span.invocationId : span.hasStart) ? span.type : 'step';
}

function parentIdOf(span: Span, trace: Trace): string | undefined {
  if (span.type !== 'invocation') return span.parentId;
  return (span.launcher ?? trace.invocations.get(span.parentInvocationId ?? ''))?.id;
}

function endOf(span: Span, trace: Trace): Moment | undefined {
  if (span.type !== 'invocation' || !excuseForNoEnd(span, trace)) return span.end;
  return span.launcher?.end ?? span.first;
}

function recordedDuration(span: Span): number | undefined {
  if (span.type === 'invocation') return span.result?.duration;
  if (span.type === 'action') return span.result?.receipt?.duration;
  return span.type === 'lone event' ? span.duration : undefined;
}

function elapsed(first: Moment, end: Moment | undefined): number | undefined {
  if (first === end || first.at === undefined || end?.at === undefined) return undefined;
  return Math.max(0, end.at - first.at);
}
