import { objectsIn } from '../../conversation/parts.ts';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { parseTime } from '../../input/time.ts';
import { append } from '../../common/collections.ts';
import type { WithheldTexts } from '../../model/draft.ts';
import type { Location } from '../../model/report.ts';
import { fact, facts, optionalFact, present } from '../facts.ts';
import { NONE } from '../shared.ts';
import type { CommandEvent } from './events.ts';
import type { Picker } from './picker.ts';
import { asNumber, asObject } from './values.ts';

export interface Timeline {
  traceId?: string;
  start?: number;
  duration?: number;
  events: CommandEvent[];
  source: Location;
  withheld: WithheldTexts[];
}

/** Smaller values of `t` are offsets; as dates they would lie before 1974. */
const EARLIEST_ABSOLUTE_TIME = 1e11;
/** Commands whose target is text, a script or a key, and not an element. */
const TAKES_TEXT = /text|eval|press|key/;
const READ_EVIDENCE = new Set(['screenshotPath']);

export function readTimeline(record: JsonObject, log: SourceLog, line: number, pick: Picker): Timeline {
  const source = log.at(line);
  const startedAt = log.time(record.startedAt, line);
  const start = startedAt !== undefined && startedAt >= EARLIEST_ABSOLUTE_TIME ? startedAt : undefined;
  const events = objectsIn(record.events).map((event, index): CommandEvent => {
    const status = pick.text(event.outcome);
    return {
      id: `event-${index + 1}`,
      name: pick.text(event.command ?? event.kind) ?? 'unnamed event',
      status,
      isFailed: status === 'fail',
      code: pick.text(event.errorCode),
      at: timeOf(asNumber(event.t), start),
      source,
      ...readSubject(event, log, pick),
    };
  });
  return {
    traceId: pick.text(record.traceId),
    start,
    duration: asNumber(record.durationMs),
    events,
    source,
    withheld: pick.takeWithheld(),
  };
}

function timeOf(t: number | undefined, start: number | undefined): number | undefined {
  if (t === undefined || t >= EARLIEST_ABSOLUTE_TIME) return parseTime(t);
  return start === undefined ? undefined : parseTime(start + t);
}

function readSubject(
  event: JsonObject,
  log: SourceLog,
  pick: Picker,
): Pick<CommandEvent, 'type' | 'target' | 'evidence'> {
  const evidence = asObject(event.evidence);
  const isText = TAKES_TEXT.test(String(event.command));
  const isUrl = event.kind === 'navigate';
  const element = isText || isUrl ? undefined : pick.text(event.target);
  const isAction = event.kind === 'mutate';
  pick.withholdPrivateTexts(isText ? { ...evidence, text: event.target } : evidence);
  return {
    type: isAction ? 'action' : 'other',
    target: element
      ? pick.share({ [element.startsWith('@') ? 'ref' : 'selector']: element, selectorsTried: NONE })
      : undefined,
    evidence: present([
      facts(isAction ? 'After the action' : 'Timeline event', [
        fact('Outcome', pick.text(event.outcome)),
        optionalFact('Kind', pick.text(event.kind)),
        optionalFact('Origin', pick.origin(event.url ?? (isUrl ? event.target : undefined)), 'url'),
      ]),
      isText ? pick.content('Text', isAction ? 'typed text' : 'page text', event.target) : undefined,
      pick.screenshot(evidence.screenshotPath, log),
      pick.otherFields('Further evidence', evidence, READ_EVIDENCE),
    ]),
  };
}

/**
 * A timeline tells again the fills and clicks that the trace holds. Each such event is folded into the first
 * free step with its action, element and result. The two share no id, and `t` may be an offset.
 */
export function mergeTimeline(steps: CommandEvent[], timeline: Timeline): CommandEvent[] {
  const merged = steps.slice();
  const waiting = new Map<string, number[]>();
  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index]!;
    if (step.type !== 'action') continue;
    for (const element of new Set([step.target?.ref, step.target?.selector, undefined]))
      append(waiting, twinKey(step, element), index);
  }

  const taken = new Set<number>();
  for (const event of timeline.events) {
    const queue = waiting.get(twinKey(event, event.target?.ref ?? event.target?.selector));
    let index = event.status === 'skip' ? undefined : queue?.pop();
    while (index !== undefined && taken.has(index)) index = queue?.pop();
    if (index === undefined) {
      merged.push(event);
      continue;
    }
    taken.add(index);
    const step = steps[index]!;
    merged[index] = {
      ...step,
      code: step.code ?? event.code,
      evidence: step.evidence.concat(event.evidence.filter(({ type }) => type !== 'facts')),
    };
  }
  return merged;
}

function twinKey({ name, isFailed }: CommandEvent, element = ''): string {
  return `${name === 'type' ? 'fill' : name} ${isFailed} ${element}`;
}
