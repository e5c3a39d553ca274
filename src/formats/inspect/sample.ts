/* One sample in one epoch. Its events are the history: `messages` loses what was compacted, and the call to submit. */
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { numberOf, stringOf } from '../../conversation/parts.ts';
import type { At, Stop, TurnEnd } from '../../conversation/types.ts';
import { usageBesideCache, usageOf } from '../../conversation/usage.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import type { Ending, Lack, Usage } from '../../model/report.ts';
import { gradeOf } from './scores.ts';
import { placeEvents, type Actor, type CallFacts } from './spans.ts';
import { Speaker } from './speaker.ts';

type ModelEvent = RecordOf<'inspect#modelEvent'>;

export const PRODUCER = 'Inspect';
const isModelEvent = validatorFor('inspect#modelEvent');
const ATTACHMENT = /^(?:attachment|tc):\/\/(\w+)$/;
const STOPS = new Map<unknown, Stop>([
  ['max_tokens', 'tokens'],
  ['model_length', 'context'],
  ['content_filter', 'filtered'],
]);
const LIMITS = new Map<unknown, Ending['limit']>([
  ['message', 'turns'],
  ['turn', 'turns'],
  ['token', 'tokens'],
  ['context', 'context'],
  ['cost', 'cost'],
  ['time', 'time'],
  ['working', 'time'],
]);

export class SampleReader {
  readonly #root: Actor = {};
  readonly #speakers = new Map<Actor, { speaker: Speaker; id: string }>();
  /** Each request repeats the conversation so far. */
  readonly #heard = new Set<unknown>();
  /** The errors of requests that have not been tried again. */
  readonly #failures = new Map<Speaker, string>();
  #facts = new Map<unknown, CallFacts>();
  #now: At;
  #cost?: number;

  constructor(
    private readonly conversations: Conversations,
    private readonly sample: RecordOf<'inspect#sample'>,
    private readonly id: string,
    private readonly log: SourceLog,
    private readonly line: number,
  ) {
    this.#now = { source: log.at(line) };
  }

  /** The sample's own thread is first. */
  read(): ThreadWriter[] {
    const { sample } = this;
    const { events, calls } = placeEvents(sample.events ?? [], this.#root);
    this.#facts = calls;
    const root = this.#speakerOf(this.#root, this.#at(sample.started_at ?? sample.events?.[0]?.timestamp));
    events.forEach(([actor, event], index) => {
      // Older logs have no `completed`, and write the next event when the response is there.
      if (event.event === 'model') event.completed ??= events[index + 1]?.[1].timestamp;
      this.#readEvent(actor, event);
    });
    const hasEvents = root.hasResponded || this.#failures.size > 0 || this.#speakers.size > 1;
    const lastStop = STOPS.get(sample.output?.choices?.[0]?.stop_reason);
    // A solver can make up the conversation itself, and the last results reach no further request.
    for (const message of sample.messages) {
      if (hasEvents && message.role !== 'tool') continue;
      const at = hasEvents ? this.#now : { source: this.#now.source };
      if (message.role === 'assistant')
        root.respond(at, this.#resolved(message), {
          stop: message === sample.messages.at(-1) ? lastStop : undefined,
        });
      else root.hear(at, this.#resolved(message));
    }
    const speakers = Array.from(this.#speakers.values(), ({ speaker }) => speaker);
    for (const speaker of speakers) this.#end(speaker, speaker === root);

    const lacks: Lack[] = hasEvents ? [] : ['times', 'tokens'];
    // Such a solver runs an agent outside Inspect, and keeps only what it said.
    if (!hasEvents && events.length > 0 && !sample.messages.some(({ role }) => role === 'tool'))
      lacks.push('steps');
    if (!speakers.some(({ hasExitCodes }) => hasExitCodes)) lacks.push('exit codes');
    const { thread } = root;
    const scores = Object.values(sample.scores ?? {}).filter(isObject);
    thread.attach('Expected answer', [sample.target].flat().join('\n'));
    for (const score of scores) thread.attach("Grader's reasons", this.#resolved(score.explanation));
    thread.withhold('prompt', this.#resolved(sample.input));
    // An error can quote what no step holds: a grader's reply, or a message that the solver made.
    if (sample.error)
      thread.withhold('other', this.#resolved([sample.messages, sample.events?.map(({ output }) => output)]));
    thread.withhold('other', [
      sample.metadata,
      sample.choices,
      sample.store,
      sample.setup,
      scores.map(({ answer, metadata }) => [answer, metadata]),
    ]);
    thread.describe({
      grade: gradeOf(sample.scores, (word) => this.#isSaid(word)),
      cost: this.#cost,
      duration: sample.total_time === undefined ? undefined : Math.round(sample.total_time * 1000),
      settings: sample.error_retries?.length
        ? { 'Restarts after an error': String(sample.error_retries.length) }
        : undefined,
      lacks: lacks.length > 0 ? lacks : undefined,
    });
    return speakers.map((speaker) => speaker.thread);
  }

  /** Whether the task or the model's last word holds it. */
  #isSaid(word: string): boolean {
    const { input, target, choices, messages } = this.sample;
    const said = this.#resolved([input, target, choices, messages.at(-1)?.content]);
    return JSON.stringify(said).toLowerCase().includes(word.toLowerCase());
  }

  #readEvent(actor: Actor, event: JsonObject): void {
    if (event.event === 'model') {
      if (event.role !== 'grader' && this.log.check(isModelEvent, event, this.line))
        this.#readRequest(actor, event);
    } else if (event.event === 'tool') {
      const at = this.#at(event.timestamp);
      const speaker = this.#speakerOf(actor, at);
      const { id, result, error, ...call } = event;
      if (!speaker.thread.calls.toolOf(stringOf(id)))
        speaker.call(at, { id, function: call.function, arguments: this.#resolved(call.arguments) });
      if (!event.pending)
        speaker.result(
          this.#at(event.completed ?? event.timestamp),
          id,
          this.#resolved(result),
          this.#resolved(error),
        );
    } else if (event.event === 'compaction') {
      const at = this.#at(event.timestamp);
      const sizes = { before: numberOf(event.tokens_before), after: numberOf(event.tokens_after) };
      this.#speakerOf(actor, at).thread.notice(at, { what: 'compaction', ...sizes });
    } else if (event.event === 'sample_limit' || event.event === 'error') this.#at(event.timestamp);
  }

  #readRequest(actor: Actor, event: ModelEvent): void {
    const start = this.#at(event.timestamp);
    const speaker = this.#speakerOf(actor, start);
    if (this.#failures.delete(speaker)) speaker.thread.notice(start, { what: 'retry' });
    else for (const message of this.#news(event, speaker)) speaker.hear(start, this.#resolved(message));
    // vitals dates its events when it writes the log, and keeps only their duration.
    const busyUntil = (start.time ?? NaN) + Math.floor((numberOf(event.working_time) ?? 0) * 1000);
    const end = this.#at(Math.max(busyUntil, this.#at(event.completed).time ?? 0) || undefined);
    const { choices: [choice] = [], usage } = event.output ?? {};
    if (event.error) this.#failures.set(speaker, this.#resolved(event.error));
    if (event.error || event.pending || !choice) return;
    const isCopy = event.cache === 'read';
    if (usage?.total_cost !== undefined && !isCopy) this.#cost = (this.#cost ?? 0) + usage.total_cost;
    speaker.respond(end, this.#resolved(choice.message), {
      model: event.model,
      usage: usage && tokensOf(usage),
      isCopy,
      stop: STOPS.get(choice.stop_reason),
    });
  }

  /** What a request holds after the model's last word. Of an agent's first, also what leads up to that. */
  #news({ input = [], input_refs: ranges }: ModelEvent, { hasResponded, thread }: Speaker): JsonObject[] {
    const pool = ranges ? (this.sample.events_data?.messages ?? []) : input;
    const news: JsonObject[] = [];
    let isHistory = false;
    for (const [from = 0, to = 0] of ranges?.toReversed() ?? [[0, input.length]])
      for (let index = Math.min(to, pool.length) - 1; index >= Math.max(from, 0); index--) {
        const message = pool[index]!;
        const isHeard = this.#heard.has(message.id ?? message);
        isHistory ||= message.role === 'assistant';
        if (hasResponded && (isHistory || isHeard)) return news.reverse();
        this.#heard.add(message.id ?? message);
        if (!isHistory || message.role === 'system') news.push(message);
        else if (!isHeard) thread.withhold('prompt', this.#resolved(message.content));
      }
    return news.reverse();
  }

  #end(speaker: Speaker, isRoot: boolean): void {
    const { error, limit } = this.sample;
    const failure = this.#failures.get(speaker);
    const isCut = speaker.open.size > 0;
    const at = isRoot || isCut ? this.#now : { source: this.#now.source };
    for (const id of speaker.open.keys()) speaker.thread.result(at, id, { status: 'interrupted' });
    let end: TurnEnd = { how: isCut ? 'unanswered' : 'answered' };
    if (limit?.type === 'operator' && (isRoot || isCut)) end = { how: 'interrupted' };
    // A sample that met a limit is still scored, so an error beside a limit came after it.
    else if (error && isRoot) end = endOfError(speaker.thread, error.message, failure);
    else if (limit && (isRoot || isCut)) end = { how: 'limit', limit: LIMITS.get(limit.type) };
    else if (failure) end = endOfError(speaker.thread, failure, failure);
    speaker.thread.endTurn(at, end);
  }

  #speakerOf(actor: Actor, at: At): Speaker {
    if (!this.#speakers.has(actor)) {
      let parent = actor.parent;
      while (parent && !this.#speakers.has(parent)) parent = parent.parent;
      const id = `${this.id}:${this.#speakers.size}`;
      const parentId = parent && this.#speakers.get(parent)!.id;
      const thread = this.conversations.open(at, { producer: PRODUCER, id, parentId });
      thread.describe({ callId: actor.callId });
      this.#speakers.set(actor, { speaker: new Speaker(thread, this.#facts), id });
    }
    return this.#speakers.get(actor)!.speaker;
  }

  #at(time: unknown): At {
    const at = { source: this.#now.source, time: this.log.time(time, this.line) };
    if ((at.time ?? 0) > (this.#now.time ?? 0)) this.#now = at;
    return at;
  }

  /** Long texts are kept once, among the attachments. */
  #resolved<T>(value: T): T {
    if (typeof value === 'string') {
      const hash = ATTACHMENT.exec(value)?.[1];
      return ((hash && stringOf(this.sample.attachments?.[hash])) ?? value) as T;
    }
    if (Array.isArray(value)) return value.map((item: unknown) => this.#resolved(item)) as T;
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.#resolved(item)])) as T;
  }
}

/** `failure` is the error of the last request to the model, if that failed. */
export function endOfError(thread: ThreadWriter, error = '', failure?: string): TurnEnd {
  if (/^(?:\w+\.)*(?:Cancelled|KeyboardInterrupt)/.test(error)) return { how: 'interrupted' };
  // Inspect appends the request that failed, or what a command printed.
  const [message = '', ...rest] = (failure ?? error).trim().split(/\n|\\n/);
  thread.withhold('other', rest.join('\n'));
  return { how: failure === undefined ? 'crash' : 'error', message: message.replace(/\(['"]$/, '') };
}

/** Older versions count some providers' cached tokens within the input, which the total gives away. */
function tokensOf(usage: RecordOf<'inspect#usage'>): Usage | undefined {
  const { input_tokens: input = 0, output_tokens: output = 0, input_tokens_cache_read: cached = 0 } = usage;
  const count =
    usage.total_tokens === input + output && cached > 0 && cached <= input ? usageOf : usageBesideCache;
  return count(input, output, cached, usage.input_tokens_cache_write);
}
