import type { SourceLog } from '../../input/source-log.ts';
import { plural } from '../../common/units.ts';
import type { Intake } from '../../redact/intake.ts';
import { withoutEnvelope } from '../api-error.ts';
import { withoutWorkplace } from '../workplace.ts';
import { Calls } from './calls.ts';
import { Conversation } from './conversation.ts';
import { InstructionLoads } from './instruction-loads.ts';
import { is, textOf, variantOf, type Context, type Event, type Item, type TurnError } from './records.ts';
import { elapsed, type Place, type Thread, type Turn } from './thread.ts';
import { sum, TokenMeter, type Tokens } from './tokens.ts';

const CONTEXT_TYPES = new Set(['turn_context', 'world_state', 'compacted', 'token_usage_record']);
/** These repeat what an item or another record says. */
const REPEATING_EVENTS = new Set(
  `agent_message agent_reasoning agent_reasoning_raw_content context_compacted thread_settings_applied
   item_started exec_command_begin patch_apply_begin mcp_tool_call_begin web_search_begin web_search_end`.split(
    /\s+/,
  ),
);

/** Folds the records of one thread. Items make the steps; events only add to them. */
export class ThreadReader {
  readonly instructions: InstructionLoads;
  readonly #conversation: Conversation;
  readonly #calls: Calls;
  readonly #meter = new TokenMeter();

  constructor(
    readonly thread: Thread,
    private readonly intake: Intake,
  ) {
    this.instructions = new InstructionLoads(thread, intake);
    this.#conversation = new Conversation(thread, intake, this.instructions);
    this.#calls = new Calls(thread, intake);
  }

  read(type: string, payload: unknown, source: SourceLog, place: Place): void {
    const { line } = place.source;
    if (type === 'response_item') {
      if (source.accept(is.item, payload, line) && !this.#readItem(payload, place, false))
        source.countUnknownKind(`${type}/${payload.type}`);
    } else if (type === 'event_msg') {
      if (source.accept(is.event, payload, line) && !this.#readEvent(payload, place))
        source.countUnknownKind(`${type}/${payload.type}`);
    } else if (CONTEXT_TYPES.has(type)) {
      if (source.accept(is.context, payload, line)) this.#readContext(type, payload, place);
    } else {
      source.records++;
      source.countUnknownKind(type);
    }
    this.thread.records++;
    this.thread.lastTime = place.at ?? this.thread.lastTime;
  }

  readBareItem(record: unknown, source: SourceLog, place: Place): void {
    if (source.accept(is.item, record, place.source.line) && !this.#readItem(record, place, true))
      source.countUnknownKind(record.type);
    this.thread.records++;
  }

  /** False for an unknown type. */
  #readItem(item: Item, place: Place, isBare: boolean): boolean {
    switch (item.type) {
      case 'message':
        if (item.role === 'user') this.#conversation.readUserItem(item, place, isBare);
        if (item.role === 'assistant')
          this.#conversation.readModelText('answer', textOf(item.content), place);
        break;
      case 'reasoning':
        this.#conversation.readModelText('thinking', textOf(item.summary) || textOf(item.content), place);
        break;
      case 'function_call':
      case 'custom_tool_call':
      case 'local_shell_call':
      case 'tool_search_call':
      case 'web_search_call':
        this.#conversation.readCall(place);
        this.#calls.begin(item, place);
        break;
      case 'function_call_output':
      case 'custom_tool_call_output':
      case 'tool_search_output':
        this.#calls.answer(item, place);
        break;
      default:
        this.#calls.passOver(item);
        return false;
    }
    if (item.type !== 'reasoning') this.#conversation.waitingSince = place.at;
    this.#extendTurn(place);
    return true;
  }

  /** False for an unknown type. */
  #readEvent(event: Event, place: Place): boolean {
    switch (event.type) {
      case 'task_started':
      case 'turn_started':
        this.thread.beginTurn(place, true, event.turn_id);
        this.#conversation.waitingSince = place.at;
        break;
      case 'task_complete':
      case 'turn_complete': {
        const turn = this.#endTurn('completed', event, place);
        if (event.error) turn.error = errorOf(event.error, this.thread);
        else if (event.last_agent_message === null && awaitsAnswer(turn)) turn.end = 'unanswered';
        break;
      }
      case 'turn_aborted':
        this.#abortTurn(event, place);
        break;
      case 'error':
        if (this.thread.openTurn) this.thread.openTurn.error = errorOf(event, this.thread);
        break;
      case 'user_message':
        this.#conversation.readPromptEvent(textOf(event.message), place);
        break;
      case 'item_completed':
        if (event.item?.type === 'UserMessage')
          this.#conversation.readPromptEvent(textOf(event.item.content), place);
        else if (event.item) this.#calls.addDetail(event.item.id, event.item);
        break;
      case 'exec_command_end':
      case 'patch_apply_end':
      case 'mcp_tool_call_end':
        this.#calls.addDetail(event.call_id, event);
        break;
      case 'sub_agent_activity':
        this.#calls.addDetail(event.event_id, event);
        break;
      case 'token_count':
        this.#readTotal(event, place);
        break;
      case 'thread_rolled_back': {
        const summary = event.num_turns === undefined ? undefined : plural(event.num_turns, 'turn');
        this.thread.add({ key: 'rollback', name: 'Rolled back', kind: 'step', summary }, place, undefined);
        break;
      }
      default:
        return REPEATING_EVENTS.has(event.type);
    }
    return true;
  }

  #readContext(type: string, context: Context, place: Place): void {
    const { thread } = this;
    if (type === 'compacted') return this.#compact(context.message, place);
    if (type === 'world_state') return this.instructions.readCopy(context.state?.agents_md?.text, place);
    if (type === 'token_usage_record') {
      if (context.response_id && context.usage)
        this.#spend(this.#meter.addedByResponse(context.response_id, context.usage), place);
      return;
    }
    if (context.model) thread.models.add((this.#conversation.model = context.model));
    thread.cwd ??= context.cwd;
    this.#calls.turnCwd = context.cwd;
    thread.approvalPolicy = variantOf(context.approval_policy) ?? thread.approvalPolicy;
    thread.sandbox = variantOf(context.sandbox_policy) ?? thread.sandbox;
    this.instructions.readCopy(context.user_instructions, place);
  }

  #compact(summary: string | undefined, place: Place): void {
    const evidence = summary ? [this.intake.content('Summary', 'answer', summary, 'markdown')] : [];
    this.thread.add(
      { key: 'compaction', name: 'Compaction', kind: 'step', type: 'compaction', evidence },
      place,
      this.thread.openTurn,
    );
    this.instructions.noteCompaction();
  }

  #endTurn(end: Turn['end'], event: Event, place: Place): Turn {
    const turn = this.thread.latestTurn(place);
    turn.end = end;
    // A fork restamps the lines that it copies, so their times say nothing of how long a turn took.
    turn.step.duration = event.duration_ms ?? elapsed(turn.step.start, place.at);
    return turn;
  }

  #abortTurn(event: Event, place: Place): void {
    const turn = this.#endTurn('aborted', event, place);
    const reason = variantOf(event.reason);
    const summary = reason === 'interrupted' ? undefined : reason;
    this.#calls.interrupt(turn, place);
    turn.abortStepId = this.thread.add(
      { key: 'interrupt', name: 'Interrupted', kind: 'step', status: 'unfinished', duration: 0, summary },
      place,
      turn,
    ).id;
  }

  #extendTurn({ at }: Place): void {
    const step = this.thread.openTurn?.step;
    if (step) step.duration = elapsed(step.start, at);
  }

  #readTotal({ info }: Event, place: Place): void {
    if (!info?.total_token_usage) return;
    const { total_token_usage: total, last_token_usage: last } = info;
    const { header, turns } = this.thread;
    if (header.opensWithCopy && !turns.some((turn) => turn.isLogged)) return this.#meter.inherit(total);
    const mayInherit = header.parentId !== undefined || header.hasBase;
    if (mayInherit && last && !this.#meter.hasTotal) this.#meter.inherit(total, last);
    this.#spend(this.#meter.addedByTotal(total), place);
  }

  #spend(tokens: Tokens, place: Place): void {
    const turn = this.thread.latestTurn(place);
    turn.tokens = sum(turn.tokens, tokens);
  }
}

/** A turn that only compacts, or runs the user's own command, asks the model nothing. */
function awaitsAnswer({ hasPrompt = false, isAnswered }: Turn): boolean {
  return isAnswered === undefined ? hasPrompt : !isAnswered;
}

function errorOf(error: string | TurnError, thread: Thread): Turn['error'] {
  const { message, codex_error_info: info }: TurnError =
    typeof error === 'string' ? { message: error } : error;
  return {
    code: variantOf(info),
    message: withoutWorkplace(withoutEnvelope(textOf(message)), thread) || undefined,
  };
}
