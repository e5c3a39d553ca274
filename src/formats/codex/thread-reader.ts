import type { ThreadWriter } from '../../conversation/index.ts';
import { stringOf, textOf, textsOf } from '../../conversation/parts.ts';
import type { At, TurnEnd } from '../../conversation/types.ts';
import { isObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import { TokenMeter } from './tokens.ts';
import { Tools } from './tools.ts';

type Item = RecordOf<'codex#item'>;
type Event = RecordOf<'codex#event'>;

const is = {
  context: validatorFor('codex#context'),
  item: validatorFor('codex#item'),
  event: validatorFor('codex#event'),
};
const CONTEXT_TYPES = new Set(['turn_context', 'world_state', 'compacted', 'token_usage_record']);
/** These repeat what another record says, or hold only what Codex itself can read. */
const NOTHING_NEW = new Set(
  `agent_message agent_reasoning agent_reasoning_raw_content context_compacted thread_settings_applied item_started
   exec_command_begin patch_apply_begin mcp_tool_call_begin web_search_begin web_search_end image_generation_begin
   image_generation_end entered_review_mode exited_review_mode compaction compaction_summary context_compaction
   ghost_snapshot`.split(/\s+/),
);
const ENVIRONMENT = /^<environment_context>(?:[^]*?<cwd>([^<]+)<\/cwd>)?/;
const INSTRUCTIONS = /^(?:# AGENTS\.md instructions[^\n]*(?:\n\s*)?<INSTRUCTIONS>|<user_instructions>)\n*/;
const INSTRUCTIONS_END = /<\/(?:INSTRUCTIONS|user_instructions)>\s*$/;

/** The records of one thread. Items say what happened; events only add to them. */
export class ThreadReader {
  turns = 0;
  readonly #tools: Tools;
  readonly #meter = new TokenMeter();
  #isBetweenTurns = false;
  /** The last prompt came from an item, so its event is still to come. */
  #expectsPromptEvent = false;
  /** Instructions are logged as a message and again, before or after, as a copy. This is which of them was taken. */
  #loadedFrom?: 'message' | 'copy';
  #hasLoadedOrCompacted = false;

  /** A thread may inherit its parent's total of tokens, or a copy of the records that ran it up. */
  constructor(
    readonly thread: ThreadWriter,
    private readonly inherits?: 'copy' | 'total',
  ) {
    this.#tools = new Tools(thread);
  }

  read(type: string, payload: unknown, log: SourceLog, at: At): void {
    const { line } = at.source;
    this.thread.touch(at);
    if (type === 'response_item' || type === 'bare item') {
      if (log.accept(is.item, payload, line) && !this.#readItem(payload, at, type))
        log.countUnknownKind(`response_item/${payload.type}`);
    } else if (type === 'event_msg') {
      if (log.accept(is.event, payload, line) && !this.#readEvent(payload, at))
        log.countUnknownKind(`${type}/${payload.type}`);
    } else if (CONTEXT_TYPES.has(type)) {
      if (log.accept(is.context, payload, line)) this.#readContext(type, payload, at);
    } else {
      log.records++;
      log.countUnknownKind(type);
    }
  }

  readInstructionsCopy(text: string | undefined, at: At): void {
    if (text && !this.#loadedFrom) this.#load(text, 'copy', at);
  }

  /** False for an unknown type. */
  #readItem(item: Item, at: At, layout: 'response_item' | 'bare item'): boolean {
    const { thread } = this;
    if (item.type === 'reasoning') thread.say(at, 'thinking', textOf(item.summary) || item.content);
    else if (item.type !== 'message') return this.#tools.read(item, at) || NOTHING_NEW.has(item.type);
    else if (item.role === 'assistant') thread.say(at, 'answer', item.content);
    else if (item.role === 'user') this.#readUserItem(item, at, layout);
    else thread.withhold('other', item.content);
    return true;
  }

  /** Codex injects user messages too. Unless a part is marked, or the layout has no events, only an event tells. */
  #readUserItem(item: Item, at: At, layout: 'response_item' | 'bare item'): void {
    const kinds = item.internal_chat_message_metadata_passthrough?.content_item_kinds;
    const typed = textsOf(item.content).filter((part, index) => {
      if (kinds?.[index] === 'user.text') return true;
      if (this.#readInjected(part, at)) return false;
      if (layout !== 'bare item') this.thread.withhold(part.startsWith('<') ? 'other' : 'prompt', part);
      return layout === 'bare item' && part !== '';
    });
    if (typed.length === 0) return;
    this.thread.prompt(at, typed);
    this.#expectsPromptEvent = true;
  }

  #readInjected(part: string, at: At): boolean {
    const environment = ENVIRONMENT.exec(part);
    if (environment) this.thread.describe({ cwd: this.thread.about.cwd ?? environment[1] });
    else if (part.startsWith('<subagent_notification>')) this.#tools.readSubagentNotification(part, at);
    else if (!INSTRUCTIONS.test(part)) return false;
    else if (this.#loadedFrom === 'copy') this.#loadedFrom = 'message';
    else this.#load(part.replace(INSTRUCTIONS, '').replace(INSTRUCTIONS_END, ''), 'message', at);
    return true;
  }

  #load(text: string, from: 'message' | 'copy', at: At): void {
    const when = this.turns <= 1 && !this.#hasLoadedOrCompacted ? 'start' : 'later';
    this.thread.loadInstructions(at, { when, joinedText: text.trim() });
    this.#loadedFrom = from;
    this.#hasLoadedOrCompacted = true;
  }

  /** False for an unknown type. */
  #readEvent(event: Event, at: At): boolean {
    const { thread } = this;
    switch (event.type) {
      case 'task_started':
      case 'turn_started':
        this.turns++;
        this.#isBetweenTurns = false;
        thread.beginTurn(at, event.turn_id);
        break;
      case 'task_complete':
      case 'turn_complete':
      case 'turn_aborted':
        this.#isBetweenTurns = true;
        // A fork restamps the lines that it copies, so their times say nothing of how long a turn took.
        thread.endTurn(at, { ...endOf(event), duration: event.duration_ms });
        break;
      case 'error':
        if (!this.#isBetweenTurns) thread.endTurn(at, failureOf(event));
        break;
      case 'user_message':
        this.#readPromptEvent(event.message, at);
        break;
      case 'item_completed':
        if (event.item?.type === 'UserMessage') this.#readPromptEvent(event.item.content, at);
        else if (event.item) this.#tools.readDetail(event.item.id, event.item, at);
        break;
      case 'exec_command_end':
      case 'patch_apply_end':
      case 'mcp_tool_call_end':
      case 'sub_agent_activity':
        this.#tools.readDetail(event.call_id ?? event.event_id, event, at);
        break;
      case 'token_count':
        this.#readTotal(event, at);
        break;
      case 'thread_rolled_back':
        thread.notice(at, { what: 'rollback', turns: event.num_turns ?? 1 });
        break;
      default:
        return NOTHING_NEW.has(event.type);
    }
    return true;
  }

  #readPromptEvent(content: unknown, at: At): void {
    if (!this.#expectsPromptEvent) this.thread.prompt(at, content);
    this.#expectsPromptEvent = false;
  }

  #readContext(type: string, context: RecordOf<'codex#context'>, at: At): void {
    const { thread } = this;
    const { model, cwd, response_id: responseId, usage } = context;
    if (type === 'compacted') {
      thread.notice(at, { what: 'compaction' });
      thread.summarise(at, context.message ?? '');
      this.#loadedFrom = undefined;
      this.#hasLoadedOrCompacted = true;
    } else if (type === 'token_usage_record') {
      if (responseId && usage) thread.spend(at, this.#meter.addedByResponse(responseId, usage));
    } else if (type === 'turn_context') {
      const settings = {
        'Approval policy': variantOf(context.approval_policy),
        Sandbox: variantOf(context.sandbox_policy),
      };
      thread.describe({ model, cwd: thread.about.cwd ?? cwd, settings });
      this.#tools.turnCwd = cwd;
    }
    this.readInstructionsCopy(context.user_instructions ?? context.state?.agents_md?.text, at);
  }

  #readTotal({ info }: Event, at: At): void {
    const { total_token_usage: total, last_token_usage: last } = info ?? {};
    if (!total) return;
    if (this.inherits === 'copy' && this.turns === 0) return this.#meter.inherit(total);
    if (this.inherits && last && !this.#meter.hasTotal) this.#meter.inherit(total, last);
    this.thread.spend(at, this.#meter.addedByTotal(total));
  }
}

function endOf({ type, error, reason, last_agent_message: answer }: Event): TurnEnd {
  if (type === 'turn_aborted')
    return variantOf(reason) === 'budget_limited' ? { how: 'limit', limit: 'cost' } : { how: 'interrupted' };
  if (error) return failureOf(typeof error === 'string' ? { message: error } : error);
  return { how: answer === null ? 'unanswered' : 'answered' };
}

function failureOf({
  message,
  codex_error_info: info,
}: {
  message?: unknown;
  codex_error_info?: unknown;
}): TurnEnd {
  const code = variantOf(info);
  return { how: 'error', message: stringOf(message), code: code === 'other' ? undefined : code };
}

/** The name of an enum's variant, written as "name", `{ type: "name" }` or `{ name: details }`. */
function variantOf(value: unknown): string | undefined {
  return stringOf(isObject(value) ? (value.type ?? value.mode ?? Object.keys(value)[0]) : value);
}
