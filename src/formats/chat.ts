/* A list of chat messages, OpenAI's, Anthropic's or the AI SDK's, which several harnesses keep as it is. */
import { actionOf } from '../conversation/actions.ts';
import type { ThreadWriter } from '../conversation/index.ts';
import { numberOf, stringOf, textOf } from '../conversation/parts.ts';
import type { At, Response, Result } from '../conversation/types.ts';
import { usageOf } from '../conversation/usage.ts';
import { isObject, parseJson, type JsonObject } from '../input/json.ts';
import type { Usage } from '../model/report.ts';
import { blocksOf, readResponseBlocks } from './anthropic.ts';

/** The command with which mini-swe-agent hands in its work. */
export const MINI_SUBMITS = /\b(?:COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT)\b/;
const FENCED_COMMAND = /^```(?:bash|sh|mswea_bash_command)[ \t]*\r?\n([^]*?)\r?\n```/m;
const WRITTEN_CALL = /<function=(?=[\w.-]{1,80}(?:>|\s*<parameter=))/;
const RETURN_CODE = /^(?:<exception>[^]{0,2000}?<\/exception>\s*)?<returncode>(-?\d+)<\/returncode>/;
const OUTPUT_TAG = /^<\/?(?:output|output_head|output_tail)>\r?\n?/gm;

/** Also reads calls that a model wrote into its text, whose result is the next user message. */
export class Chat {
  /** Whether any result had one. */
  hasExitCodes = false;
  /** Only the reply tells whether a fenced block was a command or an example. */
  #fenced?: { at: At; command: string };
  /** Of the last message. */
  #writtenTool?: string;

  constructor(private readonly thread: ThreadWriter) {}

  read(at: At, message: JsonObject, response?: Response): void {
    const { role, content } = message;
    if (role === 'assistant') this.#readResponse(at, message, response);
    else if (role === 'user') this.#readUser(at, content);
    else if (role === 'tool' || role === 'function') this.#readTool(at, message);
    else this.thread.attach('System prompt', textOf(content));
  }

  /** Nothing replies to the call that hands in the work. */
  end(at: At): void {
    if (actionOf(this.#writtenTool ?? '', {}).does === 'answer')
      this.thread.result(at, undefined, { status: 'ok' });
  }

  #readResponse(at: At, message: JsonObject, response: Response | undefined): void {
    const { thread } = this;
    const text = textOf(message.content);
    const written = text.split(WRITTEN_CALL);
    thread.respond(at, stringOf(message.refusal) ? { ...response, stop: 'refusal' } : response);
    thread.say(at, 'thinking', message.reasoning_content ?? message.reasoning);
    readResponseBlocks(thread, at, written.length > 1 ? written[0] : message.content);
    if (stringOf(message.refusal)) thread.say(at, 'answer', message.refusal);
    const calls = [message.tool_calls, message.function_call].flat().filter(isObject);
    for (const { type, toolCallId: id, toolName: name, input, args } of blocksOf(message.content))
      if (type === 'tool-call') calls.push({ id, name, arguments: input ?? args });
    for (const call of calls) {
      const { name, arguments: given } = isObject(call.function) ? call.function : call;
      const input = typeof given === 'string' ? (parseJson(given) ?? given) : given;
      thread.call(at, { id: stringOf(call.id), tool: stringOf(name) ?? '', input });
    }
    const writtenCall = calls.length === 0 && written.length > 1 ? writtenCallOf(written[1]!) : undefined;
    if (writtenCall) thread.call(at, writtenCall);
    this.#writtenTool = writtenCall?.tool;
    const command = calls.length === 0 ? fencedCommandIn(text) : undefined;
    this.#fenced = command === undefined ? undefined : { at, command };
  }

  #readTool(at: At, { tool_call_id: callId, id, error, content }: JsonObject): void {
    const parts = blocksOf(content).filter(({ type }) => type === 'tool-result');
    for (const { toolCallId, output, result, isError } of parts) {
      const { type, value = result } = isObject(output) ? output : {};
      const status = isError || String(type).startsWith('error') ? 'failed' : undefined;
      this.#result(at, stringOf(toolCallId), { status, output: value ?? '' });
    }
    const status = typeof error === 'boolean' ? (error ? 'failed' : 'ok') : undefined;
    if (parts.length === 0) this.#result(at, stringOf(callId ?? id), { status, ...commandResultOf(content) });
  }

  #readUser(at: At, content: unknown): void {
    const blocks = blocksOf(content);
    const results = blocks.filter(({ type }) => type === 'tool_result');
    for (const { tool_use_id: id, is_error: isError, content: output } of results)
      this.#result(at, stringOf(id), { status: isError ? 'failed' : undefined, output });
    const result = commandResultOf(content);
    const fenced = result.exitCode === undefined ? undefined : this.#fenced;
    if (fenced) this.thread.call(fenced.at, { tool: 'bash', input: { command: fenced.command } });
    if (results.length > 0) this.thread.withhold('prompt', textOf(blocks));
    else if (fenced || this.#writtenTool !== undefined) this.#result(at, undefined, result);
    else this.thread.prompt(at, content);
    this.#fenced = undefined;
    this.#writtenTool = undefined;
  }

  #result(at: At, id: string | undefined, result: Result): void {
    this.hasExitCodes ||= result.exitCode !== undefined;
    this.thread.result(at, id, result);
  }
}

export function fencedCommandIn(text: string): string | undefined {
  return FENCED_COMMAND.exec(text)?.[1];
}

/** Takes off the tags in which mini-swe-agent shows a result to the model. */
export function commandResultOf(content: unknown): Result {
  const text = textOf(content);
  const [head, code] = RETURN_CODE.exec(text) ?? [];
  if (head !== undefined)
    return { exitCode: Number(code), output: text.slice(head.length).replace(OUTPUT_TAG, '').trim() };
  return {
    output: typeof content === 'string' ? content.replace(/^OBSERVATION:\r?\n/, '') : (content ?? ''),
  };
}

export function usageOfCompletion(counts: unknown): Usage | undefined {
  if (!isObject(counts)) return undefined;
  const details = counts.prompt_tokens_details ?? counts.input_tokens_details;
  return usageOf(
    numberOf(counts.prompt_tokens ?? counts.input_tokens),
    numberOf(counts.completion_tokens ?? counts.output_tokens),
    isObject(details) ? numberOf(details.cached_tokens) : undefined,
    numberOf(counts.cache_creation_input_tokens),
  );
}

/** From `bash><parameter=command>ls</parameter></function>`. */
export function writtenCallOf(text: string): { tool: string; input: JsonObject } {
  const [name = '', ...parameters] = text.split('<parameter=');
  const fields = parameters.map((part) => [
    part.slice(0, part.indexOf('>')),
    part.slice(part.indexOf('>') + 1).split('</parameter>')[0],
  ]);
  return { tool: name.split('>')[0]!, input: Object.fromEntries(fields) };
}
