/* One agent's messages and calls. */
import { actionOf } from '../../conversation/actions.ts';
import type { ThreadWriter } from '../../conversation/index.ts';
import { objectsIn, stringOf, textOf } from '../../conversation/parts.ts';
import type { Action, At, Response, Result } from '../../conversation/types.ts';
import { isObject, parseJson, type JsonObject } from '../../input/json.ts';
import type { CallFacts } from './spans.ts';

/** What `react` and `basic_agent` reply to a response with no call. */
const URGES_ON = /^\s*Please proceed to the next step using your best judge?ment/;
/** Other tools run helpers in the sandbox, whose exit codes are not the command's. */
const RUNS_ONE_PROCESS = /^(?:bash|python)$/;
const STATUS_BY_ERROR = new Map<unknown, Result['status']>([
  ['approval', 'refused'],
  ['cancelled', 'interrupted'],
]);

export class Speaker {
  hasResponded = false;
  hasExitCodes = false;
  /** The calls that have no result yet. */
  readonly open = new Map<string, Action>();
  /** A prompt that follows tool results, or another prompt, is part of the turn under way. */
  #isAtWork = false;
  #hasSystemPrompt = false;

  constructor(
    readonly thread: ThreadWriter,
    private readonly facts: ReadonlyMap<unknown, CallFacts>,
  ) {}

  /** A message that the model was given. */
  hear(at: At, message: JsonObject): void {
    const { thread } = this;
    const { role, content } = message;
    if (role === 'tool') return this.result(at, message.tool_call_id, content, message.error);
    if (role === 'system') {
      if (this.#hasSystemPrompt) thread.withhold('prompt', content);
      else thread.attach('System prompt', textOf(content));
      this.#hasSystemPrompt = true;
    } else if (this.hasResponded && URGES_ON.test(textOf(content))) thread.notice(at, { what: 'no-call' });
    else {
      thread.prompt(at, content, this.#isAtWork ? 'queued' : undefined);
      this.#isAtWork = true;
    }
  }

  respond(at: At, message: JsonObject, response?: Response): void {
    const { thread } = this;
    const parts = objectsIn(message.content);
    thread.respond(at, response);
    thread.say(at, 'thinking', message.reasoning);
    for (const part of parts) {
      if (part.type === 'reasoning')
        thread.say(at, 'thinking', part.redacted ? part.summary : part.reasoning);
      if (part.type !== 'tool_use') continue;
      const id = stringOf(part.id);
      const input = parseJson(textOf(part.arguments)) ?? part.arguments;
      thread.call(at, { id, tool: stringOf(part.name) ?? '', input });
      thread.result(at, id, {
        status: part.error ? 'failed' : 'ok',
        output: part.error ?? part.result,
        isHosted: true,
      });
    }
    thread.say(at, 'answer', message.content);
    const calls = objectsIn(message.tool_calls);
    for (const call of calls) this.call(at, call);
    this.hasResponded = true;
    this.#isAtWork = calls.length > 0;
  }

  call(at: At, call: JsonObject): void {
    const id = stringOf(call.id) ?? '';
    const { agent, approval } = this.facts.get(id) ?? {};
    const { function: name, arguments: input } = isObject(approval?.modified) ? approval.modified : call;
    const tool = stringOf(name) ?? '';
    const action: Action = agent === undefined ? actionOfTool(tool, input) : { does: 'delegate', agent };
    this.open.set(id, action);
    this.thread.call(at, { id, tool, input, action });
  }

  /** A result is logged as an event and again in messages. The first holds. */
  result(at: At, callId: unknown, output: unknown, error: unknown): void {
    const id = stringOf(callId) ?? '';
    const action = this.open.get(id);
    if (!action) return this.thread.calls.toolOf(id) ? undefined : this.thread.withhold('output', output);
    this.open.delete(id);
    const { exitCode, approval } = this.facts.get(id) ?? {};
    this.thread.withhold('other', approval?.explanation);
    if (isObject(error)) {
      const status = STATUS_BY_ERROR.get(error.type) ?? 'failed';
      const grounds = status === 'refused' ? { Approver: approval?.approver } : undefined;
      const text = [textOf(error.message), textOf(output)].filter(Boolean).join('\n');
      return this.thread.result(at, id, { status, grounds, output: text });
    }
    if (action.does !== 'run') return this.thread.result(at, id, { status: 'ok', output });
    const isOwn = RUNS_ONE_PROCESS.test(this.thread.calls.toolOf(id) ?? '');
    this.hasExitCodes ||= isOwn && exitCode !== undefined;
    this.thread.result(at, id, { output, exitCode: isOwn ? exitCode : undefined });
  }
}

function actionOfTool(tool: string, input: unknown): Action {
  const { code, action, input: typed, command } = isObject(input) ? input : {};
  if (tool === 'python' && typeof code === 'string')
    return { does: 'run', command: 'python3 -', script: code };
  if (tool === 'bash_session')
    return actionOf('bash', { command: action === 'type_submit' ? typed : command });
  return actionOf(tool, input);
}
