import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { Change, Evidence } from '../../model/evidence.ts';
import type { Location } from '../../model/report.ts';
import { fact, facts, optionalFact, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import type { Picker } from './picker.ts';
import { isFailingStatus } from './status.ts';
import { pageHashes, readTarget, usesCache, type Target } from './target.ts';
import { asObject } from './values.ts';

/** Something that happened during a command: a step of a trace or session, or a timeline or watch event. */
export interface CommandEvent {
  /** Unique within its command. */
  id: string;
  /** agbrowse's own id, which is the same in a trace and in the store. */
  recordedId?: string;
  type: 'resolve' | 'action' | 'other';
  name: string;
  intent?: string;
  status?: string;
  isFailed: boolean;
  code?: string;
  message?: string;
  at?: number;
  target?: Target;
  hashes?: Change;
  evidence: Evidence[];
  source: Location;
}

const COMMAND_STEPS = new Set<unknown>(['command', 'command-result']);
const SHOWN_FIELDS = new Set(['type', 'action', 'status', 'stepId', 'at', 'ts', 'errorCode', 'intentId']);
const PASSED_CHECK = [facts('After the action', [fact('Check', 'ok')])];

/** The steps of one trace record or session, without those that only state the command's result. */
export function readEvents(
  steps: JsonObject[],
  idPrefix: string,
  log: SourceLog,
  source: Location,
  pick: Picker,
): CommandEvent[] {
  const own = steps.filter((step) => !COMMAND_STEPS.has(step.type));
  if (own.length === 0) return NONE;
  const isCacheInUse = own.some(usesCache);
  const resolvedFor = new Map<unknown, CommandEvent>();

  return own.map((step, index) => {
    const event = readEvent(step, `${idPrefix}-${index + 1}`, log, source, pick);
    if (event.message !== undefined) pick.intake.learnSecrets(step);
    if (step.action === 'target-resolve') {
      event.type = 'resolve';
      event.name = event.intent ?? event.name;
      event.target = readTarget(step, isCacheInUse, pick);
      resolvedFor.set(step.operation, event);
    } else if (step.action === 'fill' || step.action === 'click') {
      event.type = 'action';
      event.target = readTarget(step, isCacheInUse, pick);
      event.evidence = readCheck(event, asObject(step.error), pick);
      adoptResolution(event, resolvedFor.get(step.action));
    } else {
      log.countUnknownKind(event.name);
      event.evidence = present([pick.otherFields('Fields', step, SHOWN_FIELDS)]);
      pick.withholdPrivateTexts(step);
    }
    return event;
  });
}

function readEvent(
  step: JsonObject,
  id: string,
  log: SourceLog,
  source: Location,
  pick: Picker,
): CommandEvent {
  if (step.error) pick.withholdPrivateTexts(step);
  const error = asObject(step.error);
  const status = pick.text(step.status);
  const before = pick.text(step.snapshotHashBefore);
  const after = pick.text(step.snapshotHashAfter);
  return {
    id,
    recordedId: pick.text(step.stepId),
    type: 'other',
    name: pick.text(step.action ?? step.type) ?? 'unnamed step',
    intent: pick.text(step.intentId),
    status,
    isFailed: isFailingStatus(status),
    code: pick.text(step.errorCode ?? error.reason ?? error.errorCode),
    message: pick.text(error.message ?? step.error),
    at: log.time(step.ts ?? step.at, source.line),
    target: undefined,
    hashes: (before ?? after) ? pageHashes([{ label: 'Snapshot hash', before, after }]) : undefined,
    evidence: NONE,
    source,
  };
}

function readCheck({ status, code }: CommandEvent, error: JsonObject, pick: Picker): Evidence[] {
  if (status === 'ok') return PASSED_CHECK;
  const { beforeUrl, afterUrl } = error;
  return present([
    facts('After the action', [
      fact('Check', status),
      optionalFact('Reason', code),
      optionalFact('Origin before', pick.origin(beforeUrl), 'url'),
      optionalFact('Origin after', pick.origin(afterUrl), 'url'),
      beforeUrl && afterUrl ? fact('URL changed', beforeUrl !== afterUrl) : undefined,
    ]),
    pick.content('Expected text', 'typed text', error.expected),
    pick.content('Actual text', 'typed text', error.actual),
  ]);
}

/** An action names only its element. Its intent and candidates are those of the step that found it. */
function adoptResolution(action: CommandEvent, resolution: CommandEvent | undefined): void {
  const [used, found] = [action.target, resolution?.target];
  if (!used || !found) return;
  const isSameElement = used.ref ? used.ref === found.ref : used.selector && used.selector === found.selector;
  if (!isSameElement) return;
  action.intent ??= resolution?.intent;
  if (action.isFailed && !used.candidates)
    action.target = { ...found, selector: used.selector ?? found.selector };
}

/** The failed events that no later one of the same kind, on the same target, made good. */
export function lastingFailures(events: readonly CommandEvent[]): CommandEvent[] {
  if (!events.some((event) => event.isFailed)) return NONE;
  const latest = new Map<string, CommandEvent>();
  for (const event of events) {
    const key = keyOf(event) + (event.intent ? '' : (event.target?.ref ?? event.target?.selector ?? ''));
    latest.delete(key);
    latest.set(key, event);
  }
  return [...latest.values()].filter((event) => event.isFailed);
}

export function keyOf({ type, name, intent }: CommandEvent): string {
  return type !== 'resolve' && intent ? `${name} ${intent}` : name;
}

/** By time, and stable. An undated event stays behind the one before it. */
export function inTimeOrder(events: CommandEvent[]): CommandEvent[] {
  if (events.length < 2) return events;
  let time = -Number.MAX_VALUE;
  return events
    .map((event) => ({ event, time: (time = event.at ?? time) }))
    .sort((a, b) => a.time - b.time)
    .map(({ event }) => event);
}
