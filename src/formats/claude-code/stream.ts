/* What `claude -p` and the Agent SDK print: a stream of messages, or its last one alone. */
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { stringOf, textOf } from '../../conversation/parts.ts';
import { stopOf } from '../../conversation/stops.ts';
import type { At, TurnEnd } from '../../conversation/types.ts';
import { addUsage, usageBesideCache } from '../../conversation/usage.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import type { Usage } from '../../model/report.ts';
import { blocksOf, readResponseBlocks, usageOfMessage } from '../anthropic.ts';
import { loseStart, type StreamReader } from '../stream.ts';
import { claudeAction, readToolResult, settleTask } from './tools.ts';

type Message = RecordOf<'claude-code#streamMessage'>;
type TurnResult = RecordOf<'claude-code#streamResult'>;
type Totals = { usage?: Usage; cost?: number };

const is = {
  message: validatorFor('claude-code#streamMessage'),
  event: validatorFor('claude-code#streamEvent'),
  system: validatorFor('claude-code#streamSystem'),
  result: validatorFor('claude-code#streamResult'),
};

const PROGRESS = /^(?:tool_progress|tool_use_summary|rate_limit_event|auth_status|prompt_suggestion)$/;
const SYSTEM_PROGRESS = /^(?:hook_|task_|status$|permission_denied$|session_state_changed$|thinking_tokens$)/;
/** By a result's `subtype` or `terminal_reason`, or by why its last response stopped. */
const ENDS: [RegExp, TurnEnd][] = [
  [/max_turns/, { how: 'limit', limit: 'turns' }],
  [/budget/, { how: 'limit', limit: 'cost' }],
  [/aborted_|hook_prevented|hook_stopped|tool_deferred\b/, { how: 'interrupted' }],
  [/refusal/, { how: 'refusal' }],
  [/max_tokens/, { how: 'limit', limit: 'tokens' }],
];

export class ClaudeStream implements StreamReader {
  /** By the call that started each. Their lines come among their parent's. */
  readonly #subagents = new Map<string, ThreadWriter>();
  /** How each thread's latest response began, where partial messages are printed. */
  readonly #begun = new Map<ThreadWriter, { id?: string; usage?: JsonObject }>();
  #hasBegun = false;
  #turn?: { hasResponse?: boolean };
  /** The running totals of the latest result, and those from before they last started afresh. */
  #totals: Totals = {};
  #earlier: Totals = {};

  constructor(
    private readonly main: ThreadWriter,
    private readonly conversations: Conversations,
    private readonly id: string,
  ) {
    main.describe({ agent: 'claude', mayBeIdle: true });
  }

  read(record: JsonObject, log: SourceLog, line: number, at: At): void {
    const type = stringOf(record.type) ?? '';
    if (type === 'assistant' || type === 'user') {
      if (!log.accept(is.message, record, line)) return;
      const thread = this.#threadOf(record.parent_tool_use_id, at);
      if (type === 'user') this.#readUser(thread, record, at);
      else this.#readAssistant(thread, record, at);
    } else if (type === 'stream_event') {
      if (log.accept(is.event, record, line)) this.#readEvent(record, at);
    } else if (type === 'system') {
      if (log.accept(is.system, record, line) && !this.#readSystem(record, at))
        log.countUnknownKind(`system/${record.subtype}`);
    } else if (type === 'result') {
      if (log.accept(is.result, record, line)) this.#readResult(record, at);
    } else {
      log.records++;
      if (!PROGRESS.test(type)) log.countUnknownKind(type);
    }
  }

  /** False for a subtype that is not known. */
  #readSystem(record: RecordOf<'claude-code#streamSystem'>, at: At): boolean {
    const { main } = this;
    const { subtype, cwd, model, claude_code_version: version, compact_metadata: sizes = {} } = record;
    if (subtype === 'init') {
      main.describe({ cwd, model, version, settings: { 'Permission mode': record.permissionMode } });
      this.#hasBegun = true;
      this.#threadOf(undefined, at);
    } else if (subtype === 'api_retry')
      main.notice(at, { what: 'retry', attempt: record.attempt, httpStatus: record.error_status });
    else if (subtype === 'compact_boundary') {
      const { pre_tokens: before, post_tokens: after, duration_ms: duration } = sizes;
      main.notice(at, { what: 'compaction', before, after, duration });
    } else if (subtype === 'task_notification') {
      main.withhold('output', record.summary);
      settleTask(main, at, record.task_id ?? '', stringOf(record.status) ?? '', stringOf(record.summary));
    } else return SYSTEM_PROGRESS.test(subtype);
    return true;
  }

  #threadOf(callId: string | undefined, at: At): ThreadWriter {
    const { main, conversations } = this;
    if (!this.#hasBegun) loseStart(conversations, at);
    this.#hasBegun = true;
    if (at.time !== undefined || !main.about.lacks)
      main.describe({ lacks: at.time === undefined ? ['prompt', 'times'] : ['prompt'] });
    if (!callId) {
      if (!this.#turn) this.#beginTurn(at);
      return main;
    }
    if (!this.#subagents.has(callId)) {
      const identity = { producer: 'Claude Code', id: `${this.id}/${callId}`, parentId: this.id };
      const thread = conversations.open(at, identity);
      // A subagent's answer is printed only as the result of its call.
      thread.describe({ cwd: main.about.cwd, callId, lacks: ['ending'] });
      this.#subagents.set(callId, thread);
    }
    return this.#subagents.get(callId)!;
  }

  #beginTurn(at: At): void {
    const { usage } = this.main.about;
    this.#turn = {};
    this.main.beginTurn(at);
    this.main.describe({ usage: usage && { ...usage, isLowerBound: true } });
  }

  #readUser(thread: ThreadWriter, record: Message, at: At): void {
    const blocks = blocksOf(record.message.content);
    const results = blocks.filter(({ type }) => type === 'tool_result');
    for (const block of results) {
      const meta = record.tool_result_meta?.find(({ id }) => id === block.tool_use_id);
      readToolResult(thread, at, block, {
        toolUseResult: record.tool_use_result,
        toolDenialKind: meta?.non_execution_kind,
        permissionDecision: meta?.permission_decision,
      });
      if (!block.is_error) this.#subagents.get(String(block.tool_use_id))?.endTurn(at, { how: 'answered' });
    }
    const text = textOf(blocks);
    const isUnderWay = thread === this.main ? this.#turn?.hasResponse : thread.about.model !== undefined;
    if (text.startsWith('[Request interrupted by user')) thread.endTurn(at, { how: 'interrupted' });
    else if (results.length > 0 || record.isSynthetic || isUnderWay) thread.withhold('prompt', text);
    else thread.prompt(at, blocks);
  }

  #readAssistant(thread: ThreadWriter, record: Message, at: At): void {
    const { id, model, content, stop_reason: reason } = record.message;
    if (record.is_api_error_message || (record.error && model === '<synthetic>'))
      return thread.endTurn(at, {
        how: 'error',
        message: textOf(content),
        httpStatus: record.api_error_status,
      });
    if (model === '<synthetic>') return thread.withhold('answer', content);
    const usage = usageOfMessage(record.message.usage);
    // Until a response has its reason, its count of output is that of its first moment.
    const counted = usage && !reason ? { ...usage, isLowerBound: true as const } : usage;
    thread.respond(at, { id, model, usage: counted, stop: stopOf(reason) });
    readResponseBlocks(thread, at, content, claudeAction);
    if (thread === this.main) this.#turn!.hasResponse = true;
    else thread.describe({ model });
  }

  /** Their text comes again in whole messages. Only they have a response's final count of tokens. */
  #readEvent({ event, parent_tool_use_id: callId }: RecordOf<'claude-code#streamEvent'>, at: At): void {
    const thread = this.#threadOf(callId, at);
    const begun = this.#begun.get(thread);
    if (event.message) {
      this.#begun.set(thread, event.message);
      thread.respond(at, { id: event.message.id, model: event.message.model });
    } else if (event.type === 'message_delta' && begun) {
      const counts = Object.entries(event.usage ?? {}).filter(([, count]) => count);
      const usage = usageOfMessage({ ...begun.usage, ...Object.fromEntries(counts) });
      thread.respond(at, { id: begun.id, usage, stop: stopOf(event.delta?.stop_reason) });
    }
  }

  #readResult(record: TurnResult, at: At): void {
    const { main } = this;
    const { result, structured_output: structured, duration_ms: duration } = record;
    const end = endOf(record);
    if (!this.#turn) this.#beginTurn(at);
    if (!this.#hasBegun) {
      const models = Object.keys(record.modelUsage ?? {});
      main.describe({
        lacks: ['steps', 'prompt', 'times'],
        model: models.length === 1 ? models[0] : undefined,
      });
      for (const { tool_name: tool, tool_use_id: id, tool_input: input } of record.permission_denials ?? []) {
        main.call(at, { id, tool, input });
        main.result(at, id, { status: 'refused' });
      }
    }
    const answer = result || (isObject(structured) ? JSON.stringify(structured) : undefined);
    if (end.how !== 'error' && answer) {
      if (this.#turn!.hasResponse) main.withhold('answer', answer);
      else main.say(at, 'answer', answer);
    }
    main.endTurn(at, { ...end, duration });
    main.describe({
      ...this.#totalsWith(record),
      duration: duration && duration + (main.about.duration ?? 0),
    });
    this.#turn = undefined;
  }

  /** `usage` is one turn's, without subagents. The other counts run on from turn to turn, until a new process. */
  #totalsWith(record: TurnResult): Totals {
    const own = usageOfMessage(record.usage);
    const usage = Object.values(record.modelUsage ?? {})
      .map((each) =>
        usageBesideCache(
          each.inputTokens,
          each.outputTokens,
          each.cacheReadInputTokens,
          each.cacheCreationInputTokens,
        ),
      )
      .reduce(addUsage, undefined);
    const sum = (a: Totals, b: Totals): Totals => ({
      usage: addUsage(a.usage, b.usage),
      cost: a.cost === undefined ? b.cost : a.cost + (b.cost ?? 0),
    });
    const runsOn = (usage?.inputTokens ?? 0) >= (addUsage(this.#totals.usage, own)?.inputTokens ?? 0);
    if (!runsOn) this.#earlier = sum(this.#earlier, this.#totals);
    this.#totals = { usage: usage ?? own, cost: record.total_cost_usd };
    return sum(this.#earlier, this.#totals);
  }
}

/** `subtype` is "success" after an error of the provider, and `is_error` can be false at a limit. */
function endOf(record: TurnResult): TurnEnd {
  const {
    subtype,
    terminal_reason: reason,
    stop_reason: stop,
    errors,
    api_error_status: httpStatus,
  } = record;
  const known = ENDS.find(([pattern]) => pattern.test(`${subtype} ${reason} ${stop}`));
  if (known) return known[1];
  if (subtype !== 'success') return { how: 'crash', message: errors?.join('\n'), code: subtype };
  return record.is_error ? { how: 'error', message: record.result, httpStatus } : { how: 'answered' };
}
