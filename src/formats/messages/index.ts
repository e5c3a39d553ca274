/* A list of messages that anyone's own agent saved: bare, or under `messages`. */
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { stringOf } from '../../conversation/parts.ts';
import type { At } from '../../conversation/types.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor } from '../../input/validation.ts';
import { adapted, type Adapter } from '../adapter.ts';
import { Chat } from '../chat.ts';
import type { Format } from '../format.ts';

const is = { message: validatorFor('messages#message'), list: validatorFor('messages#list') };
const ROLES = new Set<unknown>(['system', 'developer', 'user', 'assistant', 'tool', 'function']);
const TORN_START = /^\s*(?:\{\s*"messages"\s*:\s*)?\[?\s*\{\s*"role"\s*:/;

export const messages: Format = {
  name: 'messages',
  recognises: (record) =>
    isMessage(record) ||
    (Array.isArray(record.messages) &&
      record.messages.some((each) => isMessage(each) && each.role === 'assistant')),
  continues: (record) => messageOfItem(record) !== undefined,
  recognisesRemnant: (text) => TORN_START.test(text),
  ...adapted((conversations) => new MessagesAdapter(conversations)),
};

function isMessage(value: unknown): boolean {
  return isObject(value) && ROLES.has(value.role) && ('content' in value || 'tool_calls' in value);
}

/** OpenAI's Responses API lists calls, results and reasoning beside the messages. */
function messageOfItem(item: JsonObject): JsonObject | undefined {
  const { type, call_id: id, name, output, summary } = item;
  if (type === 'reasoning') return { role: 'assistant', reasoning: summary };
  if (type === 'function_call' || type === 'custom_tool_call')
    return { role: 'assistant', tool_calls: [{ id, name, arguments: item.arguments ?? item.input }] };
  if (type === 'function_call_output' || type === 'custom_tool_call_output')
    return { role: 'tool', tool_call_id: id, content: output };
  return undefined;
}

interface List {
  thread: ThreadWriter;
  chat: Chat;
}

class MessagesAdapter implements Adapter {
  readonly #bareLists = new Map<SourceLog, List>();

  constructor(private readonly conversations: Conversations) {}

  push(record: JsonObject, log: SourceLog, line: number, index?: number): void {
    const at = { source: log.at(line) };
    const item = messageOfItem(record);
    if (item || isMessage(record)) {
      const message = item ?? record;
      if (index === 0 || !this.#bareLists.has(log)) this.#bareLists.set(log, this.#open(at));
      if (log.accept(is.message, message, line)) read(this.#bareLists.get(log)!, message, at);
      return;
    }
    if (Array.isArray(record.messages))
      record.messages = record.messages.map(
        (each: unknown) => (isObject(each) && messageOfItem(each)) || each,
      );
    if (log.accept(is.list, record, line)) {
      const list = this.#open(at);
      const task = stringOf(record.instance_id);
      list.thread.describe({
        model: stringOf(record.model),
        trial: task === undefined ? undefined : { task },
      });
      list.thread.attach('System prompt', record.system);
      for (const message of record.messages) read(list, message, at);
      list.chat.end(at);
    }
  }

  #open(at: At): List {
    const thread = this.conversations.open(at, { producer: 'Chat messages' });
    // Until a model speaks, it may be only a file of prompts.
    thread.describe({ isNoRun: true });
    return { thread, chat: new Chat(thread) };
  }
}

function read({ thread, chat }: List, message: JsonObject, at: At): void {
  chat.read(at, message);
  if (message.role === 'assistant') thread.describe({ isNoRun: false });
  thread.describe({
    lacks: chat.hasExitCodes ? ['times', 'tokens', 'ending'] : ['times', 'tokens', 'exit codes', 'ending'],
  });
}
