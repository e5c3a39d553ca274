import type { Outcome } from '../../model/report.ts';
import { NONE } from '../shared.ts';
import { isSessionAlone, type Command } from './command.ts';
import { inTimeOrder, lastingFailures, type CommandEvent } from './events.ts';
import { mergeFailures, type Failure } from './failure.ts';
import { isFailingStatus, isPolicyCode } from './status.ts';
import { NO_TARGET } from './target.ts';
import { mergeTimeline } from './timeline.ts';
import { joined } from './values.ts';

/** How a command ended, and which of its events is to blame. */
export interface Verdict {
  outcome: Outcome;
  status?: string;
  failure?: Failure;
  /** From all sources, each once, in the order they happened. */
  events: CommandEvent[];
  broken: BrokenIntent[];
  /** The event to look at first. Absent when the fault lies with the command itself. */
  culprit?: CommandEvent;
}

export interface BrokenIntent {
  event: CommandEvent;
  isInferred: boolean;
}

/** agbrowse carries on without these, so one is broken only if the error is of its kind. */
const ERRORS_OF_OPTIONAL_INTENT = new Map([
  ['send.click', /send|submit|commit/],
  ['upload.attach', /upload|attach/],
  ['upload.open', /upload|attach/],
  ['copy.lastResponse', /copy/],
  ['copy.click', /copy/],
]);
/** MCP reports a refusal as bare text. */
const POLICY_MESSAGE = /\b(?:denied|not allowed|blocked) by policy\b/;

export function isOptionalIntent({ type, name }: CommandEvent): boolean {
  return type === 'resolve' && ERRORS_OF_OPTIONAL_INTENT.has(name);
}

export function verdictOf(command: Command): Verdict {
  const { trace, output, watch, stored } = command;
  const status =
    trace?.status ??
    output?.status ??
    watch?.status ??
    (isSessionAlone(command) ? stored?.session.status : undefined);
  const events = eventsOf(command);
  const outcome = outcomeOf(command, status, events);
  if (outcome === 'ok' || outcome === 'unknown') return { outcome, status, events, broken: NONE };

  const failure = mergeFailures(trace?.failure ?? output?.failure, storedFailure(command, status));
  if (outcome === 'stopped') return { outcome, status, failure, events, broken: NONE };
  return blame(command, { outcome, status, failure, events, broken: NONE });
}

function eventsOf({ trace, stored, timeline, watch }: Command): CommandEvent[] {
  let events = trace?.events ?? NONE;
  if (!stored && !timeline && !watch) return events;
  const traced = new Set(events.map((event) => event.recordedId));
  events = joined(
    events,
    stored?.events.filter(({ recordedId }) => !recordedId || !traced.has(recordedId)) ?? NONE,
  );
  if (timeline) events = mergeTimeline(events, timeline);
  return inTimeOrder(joined(events, watch?.events ?? NONE));
}

function outcomeOf(command: Command, status: string | undefined, events: CommandEvent[]): Outcome {
  const { trace, output, watch, timeline, call } = command;
  const failure = trace?.failure ?? (output?.isFailed ? output.failure : undefined);
  if (isPolicyCode(failure?.code)) return 'stopped';
  if (call && failure?.code === undefined && POLICY_MESSAGE.test(failure?.message ?? '')) return 'stopped';
  if (failure || trace?.isFailed || output?.isFailed || isFailingStatus(status)) return 'failed';
  if (trace?.hasResult || output || watch?.status !== undefined || status === 'complete') return 'ok';
  if (call || watch) return 'unknown';

  // Nothing states a result, so the events must speak. A timeline is written only once it is whole.
  if (lastingFailures(events).some((event) => !isOptionalIntent(event))) return 'failed';
  return timeline && events.length > 0 ? 'ok' : 'unknown';
}

function storedFailure({ stored }: Command, status: string | undefined): Failure | undefined {
  const failure = stored?.session.failure;
  const isSameTimeout = status === 'timeout' && failure?.code?.endsWith('timeout');
  return stored?.isLatest || isSameTimeout ? failure : undefined;
}

function blame(command: Command, verdict: Verdict): Verdict {
  const { failure, status } = verdict;
  const lasting = lastingFailures(verdict.events);
  const unresolved = lasting.filter((event) => event.type === 'resolve');
  const lastResolution = verdict.events.findLast((event) => event.type === 'resolve');
  const isGuess = (event: CommandEvent): boolean =>
    command.stored?.isGuess === true && event.source === command.stored.session.source;

  const broken = unresolved.flatMap((event): BrokenIntent[] => {
    if (event.name === failure?.intent) return [{ event, isInferred: false }];
    if (!isOptionalIntent(event)) return [{ event, isInferred: isGuess(event) }];
    const isCause = !failure?.intent && explains(event, event === lastResolution, failure, status);
    return isCause ? [{ event, isInferred: true }] : NONE;
  });

  const failedAction = lasting.findLast((event) => event.type === 'action');
  const named = failure?.intent ?? (broken.length === 0 ? impliedIntent(failure) : undefined);
  const isShown = broken.some(({ event }) => event.name === named);
  if (named === undefined || isShown) {
    const culprit =
      (broken.find(({ event }) => event.name === named) ?? broken[0])?.event ??
      (failure || status === 'timeout'
        ? failedAction
        : lasting.findLast((event) => !isOptionalIntent(event)));
    return { ...verdict, broken, culprit };
  }
  // The target was found, and acting on it is what failed.
  if (failedAction?.intent === named) return { ...verdict, broken, culprit: failedAction };

  const event = eventOfFailure(named, failure, command);
  return {
    ...verdict,
    events: [...verdict.events, event],
    broken: [...broken, { event, isInferred: failure?.intent === undefined }],
    culprit: event,
  };
}

/** A timeout comes after the prompt was accepted, so by then every fallback had worked. */
function explains(
  { name }: CommandEvent,
  isLastResolution: boolean,
  failure: Failure | undefined,
  status: string | undefined,
): boolean {
  if (status === 'timeout') return false;
  if (failure?.code === undefined || failure.code === 'internal.unhandled') return isLastResolution;
  return ERRORS_OF_OPTIONAL_INTENT.get(name)!.test(`${failure.code} ${failure.stage}`);
}

/** Gemini and Grok record no intent, but this error has only one meaning. */
function impliedIntent(failure: Failure | undefined): string | undefined {
  return failure?.code === 'provider.composer-not-visible' ? 'composer.fill' : undefined;
}

/** Without the store, the envelope is the only account of the resolution that failed. */
function eventOfFailure(intent: string, failure: Failure | undefined, { source }: Command): CommandEvent {
  return {
    id: 'error',
    type: 'resolve',
    name: intent,
    intent,
    status: 'unresolved',
    isFailed: true,
    target: failure?.target ?? NO_TARGET,
    evidence: NONE,
    source,
  };
}
