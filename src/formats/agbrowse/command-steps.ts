import type { DraftRun } from '../../model/draft.ts';
import type { Outcome, Step } from '../../model/report.ts';
import { commandEvidence, hashesOf } from './command-evidence.ts';
import { isSessionAlone, nameOf, type Command } from './command.ts';
import { explain } from './diagnosis.ts';
import { eventStep } from './event-step.ts';
import type { CommandEvent } from './events.ts';
import { commandName, titleOf, type Metadata } from './metadata.ts';
import { STATUS_OF_OUTCOME } from './status.ts';
import { earliest } from './values.ts';
import { isOptionalIntent, verdictOf } from './verdict.ts';

/** One command as the report tells it. */
export interface Story {
  outcome: Outcome;
  metadata: Metadata;
  title: string;
  diagnosis?: DraftRun['diagnosis'];
  start?: number;
  duration?: number;
  hasTarget: boolean;
  /** The command's own step, then those beneath it. */
  steps: Step[];
}

export const FIRST_COMMAND_ID = 'command';

export function commandStory(command: Command, id: string, parentId?: string): Story {
  const verdict = verdictOf(command);
  const { outcome, events, failure, culprit } = verdict;
  const metadata = metadataOf(command);
  const isSession = isSessionAlone(command);
  const name = isSession ? 'session' : commandName(metadata);
  const title = isSession ? `${metadata.provider ?? 'agbrowse'} session` : titleOf(metadata);
  const hashes = hashesOf(command);
  const start = startOf(command, events);
  const duration = durationOf(command, start);
  const root: Step = {
    id,
    key: name,
    name,
    kind: command.call ? 'call' : 'invocation',
    status: STATUS_OF_OUTCOME[outcome],
    summary: failure?.code ?? verdict.status ?? (outcome === 'unknown' ? 'no recorded end' : undefined),
    start,
    source: command.source,
    evidence: commandEvidence(command, verdict, hashes),
  };
  if (parentId !== undefined) root.parentId = parentId;
  if (duration !== undefined) root.duration = duration;
  if (failure?.message && !culprit) root.message = failure.message;

  const idOf = (event: CommandEvent): string => (id === FIRST_COMMAND_ID ? event.id : `${id}/${event.id}`);
  const broken = verdict.broken.length > 0 ? new Set(verdict.broken.map(({ event }) => event)) : undefined;
  const children = events.map((event) => {
    const isUnresolved = event.isFailed && event.type === 'resolve' && !broken?.has(event);
    const isOptional = isUnresolved && (outcome === 'ok' || isOptionalIntent(event));
    const blame = event === culprit ? { failure, traceId: command.traceId, hashes } : undefined;
    return eventStep(event, idOf(event), id, { isOptional, blame });
  });
  const steps = [root].concat(children);

  const callName = command.call?.tool === undefined ? 'An MCP call' : `The MCP call ${name}`;
  const subject = command.call ? callName : isSession ? `The ${title}` : title;
  const diagnosis =
    outcome === 'ok'
      ? undefined
      : { ...explain(subject, command, verdict, metadata), stepId: culprit ? idOf(culprit) : id };
  const hasTarget = events.some((event) => event.target);
  return { outcome, metadata, title, diagnosis, start, duration, hasTarget, steps };
}

/** A trace's provider is the `--vendor` flag or its default, so any other source beats it. */
function metadataOf(command: Command): Metadata {
  const { trace, output, watch, call } = command;
  const session = command.stored?.session;
  if (trace && !session && !output && !watch) return trace.metadata;
  return {
    ...trace?.metadata,
    command: nameOf(command),
    provider:
      session?.provider ?? output?.provider ?? watch?.provider ?? call?.provider ?? trace?.metadata.provider,
    model: trace?.metadata.model ?? session?.model,
    origin: trace?.metadata.origin ?? output?.origin ?? session?.origin,
  };
}

/** The earliest time known. A trace records only the end, which then has to stand for the start. */
function startOf(
  { trace, output, timeline, stored, call }: Command,
  events: CommandEvent[],
): number | undefined {
  let start = earliest(trace?.end, timeline?.start);
  if (stored?.isCreator) start = earliest(start, stored.session.createdAt ?? stored.session.updatedAt);
  for (const event of events) start = earliest(start, event.at);
  // The times in a tool call's answer belong to its session, which an earlier call began.
  return call ? start : (start ?? output?.firstKnownTime ?? stored?.session.updatedAt);
}

function durationOf({ trace, timeline, watch }: Command, start: number | undefined): number | undefined {
  if (timeline) return timeline.duration;
  if (watch?.events[0]?.name !== 'watch.start' || start === undefined) return undefined;
  const end = trace?.end ?? (watch.status === undefined ? undefined : watch.events.at(-1)?.at);
  return end === undefined ? undefined : end - start;
}
