/* A saved chat: a header, then messages that are written again at each change, and patches. */
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { stringOf, textOf } from '../../conversation/parts.ts';
import type { At, Result } from '../../conversation/types.ts';
import { usageOf } from '../../conversation/usage.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import type { Adapter } from '../adapter.ts';
import { DISCOVERED, filesIn, projectAround, workspaceIn } from './context.ts';
import { failureOf, geminiAction, sentShellResult, SHELL } from './tools.ts';

type Message = RecordOf<'gemini#message'>;
type ToolCall = RecordOf<'gemini#toolCall'>;

const is = { header: validatorFor('gemini#header'), message: validatorFor('gemini#message') };
const producer = 'Gemini CLI';
/** A subagent's chat lies in a folder that is named after its parent's session. */
const PARENT_FOLDER = /([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\/[^/]+$/;
const CONTEXT = /^(?:<session_context>|This is the Gemini CLI\. We are setting up)/;
const NOT_A_PROMPT = /^(?:<hook_context>|\/[\w:-]+(?:\s|$)|\?$)/;
const FINAL_STATUSES = new Set<unknown>(['success', 'error', 'cancelled']);

export class ChatAdapter implements Adapter {
  readonly #chats = new Map<SourceLog, Chat>();

  constructor(private readonly conversations: Conversations) {}

  push(record: JsonObject, log: SourceLog, line: number): void {
    const { conversations } = this;
    const source = log.at(line);
    if ('projectHash' in record) {
      if (!log.accept(is.header, record, line)) return;
      const { sessionId, startTime, kind, projectHash, summary, messages = [] } = record;
      const parentId =
        kind === 'subagent'
          ? PARENT_FOLDER.exec(log.absolutePath?.replaceAll('\\', '/') ?? log.path)?.[1]
          : undefined;
      // One session can go on in a further file, while a file that was converted keeps its start.
      const identity = { producer, id: `${sessionId} from ${startTime}`, sessionId, parentId };
      const chat = new Chat(
        conversations.open({ source, time: log.time(startTime, line) }, identity),
        projectHash,
      );
      if (kind === 'subagent') chat.thread.describe({ lacks: ['ending'] });
      this.#chats.set(log, chat);
      chat.thread.withhold('other', summary);
      for (const message of messages) chat.read(message, log, line);
      return;
    }
    if (!this.#chats.has(log)) {
      conversations.lose(source, 'missing-start', 'The chat does not begin with its header.');
      this.#chats.set(log, new Chat(conversations.open({ source }, { producer }), ''));
    }
    const chat = this.#chats.get(log)!;
    if ('id' in record) return chat.read(record, log, line);
    log.records++;
    if (typeof record.$rewindTo === 'string') chat.rewind(record.$rewindTo, { source });
    if (!isObject(record.$set)) return;
    chat.thread.withhold('other', record.$set.summary);
    if (Array.isArray(record.$set.messages)) chat.replaceHistory(record.$set.messages, log, line);
  }
}

class Chat {
  /** What has been taken from each message, and how many turns came before it. */
  readonly #messages = new Map<string, { turns: number; hasText?: boolean; hasTokens?: boolean }>();
  /** Whether each call has had its result. A call's id is unique only within its message. */
  readonly #calls = new Map<string, boolean>();
  #turns = 0;

  constructor(
    readonly thread: ThreadWriter,
    private readonly projectHash: string,
  ) {
    thread.describe({ agent: 'gemini', mayBeIdle: true, logsSubagentsApart: true });
  }

  read(message: unknown, log: SourceLog, line: number): void {
    if (!log.accept(is.message, message, line)) return;
    const { thread } = this;
    const { id, type, timestamp, toolCalls = [] } = message;
    const at = { source: log.at(line), time: log.time(timestamp, line) };
    const content = [message.content].flat();
    const text = textOf(content.filter((part) => !isObject(part) || !part.thought));
    const isNew = !this.#messages.has(id);
    if (isNew) this.#messages.set(id, { turns: this.#turns });

    if (type === 'gemini') {
      this.#readResponse(message, text, isNew, at);
      for (const call of toolCalls) this.#readCall(call, id, at, log.time(call.timestamp, line));
    } else if (!isNew) return;
    else if (type === 'user') this.#readUser(content, text, at);
    else if (type === 'error' && text.startsWith('[API Error'))
      thread.endTurn(at, { how: 'error', message: text });
    else if (type === 'info' && text === 'Request cancelled.') thread.endTurn(at, { how: 'interrupted' });
    else thread.withhold('other', text);
  }

  /** The history that the model is sent from now on. What it repeats or leaves out has happened all the same. */
  replaceHistory(messages: unknown[], log: SourceLog, line: number): void {
    if (this.#turns === 0) return messages.forEach((message) => this.read(message, log, line));
    for (const { id, content } of messages.filter(isObject)) {
      if (typeof id !== 'string' || this.#messages.has(id)) continue;
      this.#messages.set(id, { turns: this.#turns, hasText: true });
      const text = textOf([content].flat());
      if (!text.includes('<state_snapshot>')) continue;
      this.thread.notice({ source: log.at(line) }, { what: 'compaction' });
      this.thread.summarise({ source: log.at(line) }, text);
    }
  }

  rewind(messageId: string, at: At): void {
    const kept = this.#messages.get(messageId)?.turns ?? 0;
    if (kept < this.#turns) this.thread.notice(at, { what: 'rollback', turns: this.#turns - kept });
    this.#turns = Math.min(kept, this.#turns);
  }

  /** One with function responses repeats what the calls hold. */
  #readUser(content: unknown[], text: string, at: At): void {
    const { thread } = this;
    if (CONTEXT.test(text)) {
      thread.describe({ cwd: workspaceIn(text) });
      this.#load(text, 'start', at);
    } else if (NOT_A_PROMPT.test(text) || responseIn(content)) thread.withhold('prompt', text);
    else {
      thread.prompt(at, content);
      this.#turns++;
    }
  }

  #readResponse({ id, model, tokens, thoughts = [] }: Message, text: string, isNew: boolean, at: At): void {
    const { thread } = this;
    const taken = this.#messages.get(id)!;
    if (isNew || (tokens && !taken.hasTokens)) {
      const { input = 0, tool = 0, output = 0, thoughts: thinking = 0, cached } = tokens ?? {};
      thread.respond(at, { id, model, usage: usageOf(input + tool, output + thinking, cached) });
      taken.hasTokens = tokens !== undefined;
    }
    if (isNew)
      thread.say(
        at,
        'thinking',
        thoughts.flatMap(({ subject, description }) => [subject, description]),
      );
    if (text && !taken.hasText) thread.say(at, 'answer', text);
    taken.hasText ||= text !== '';
  }

  #readCall(call: ToolCall, messageId: string, at: At, endTime: number | undefined): void {
    const { thread } = this;
    const { id, name: tool, args: input = {}, status, agentId, resultDisplay: shown } = call;
    const key = `${messageId} ${id}`;
    if (this.#calls.get(key)) return;
    if (thread.about.cwd === undefined) {
      const path = isObject(shown) ? shown.filePath : (input.file_path ?? input.absolute_path ?? input.path);
      thread.describe({ cwd: projectAround(path, this.projectHash) });
    }
    if (!this.#calls.has(key)) thread.call(at, { id, tool, input, action: geminiAction(tool, input) });
    this.#calls.set(key, FINAL_STATUSES.has(status));
    if (!FINAL_STATUSES.has(status)) return;

    const end = { ...at, time: endTime };
    const { output, error } = responseIn([call.result].flat()) ?? {};
    const [sent = '', discovered] = (stringOf(output) ?? '').split(DISCOVERED);
    const success: Result = tool === SHELL ? sentShellResult(sent) : { status: 'ok', output: sent };
    if (agentId) thread.calls.started(id, agentId);
    const failure = stringOf(error) ?? stringOf(shown) ?? '';
    thread.result(
      end,
      id,
      status === 'success' && !error ? success : failureOf(failure, status === 'cancelled'),
    );
    if (discovered && tool !== SHELL) this.#load(discovered, 'later', end);
  }

  #load(context: string, when: 'start' | 'later', at: At): void {
    const files = filesIn(context);
    if (files.length > 0) this.thread.loadInstructions(at, { when, files });
  }
}

function responseIn(parts: unknown[]): JsonObject | undefined {
  const call = parts.map((part) => isObject(part) && part.functionResponse).find(isObject);
  return call && (isObject(call.response) ? call.response : {});
}
