import { actionOf } from '../../conversation/actions.ts';
import type { ThreadWriter } from '../../conversation/index.ts';
import { stringOf } from '../../conversation/parts.ts';
import { locate } from '../../conversation/paths.ts';
import type { Action, At, Result } from '../../conversation/types.ts';
import { isObject, parseJson } from '../../input/json.ts';
import type { RecordOf } from '../../input/validation.ts';
import { resultOf, statusOfDetail, type Detail } from './results.ts';

type Item = RecordOf<'codex#item'>;

const CALLS = /^(?:function|custom_tool|local_shell|tool_search|web_search|image_generation)_call$/;
const OUTPUTS = /^(?:function_call|custom_tool_call|tool_search)_output$/;
/** These run at the provider, and have no output line. */
const HOSTED = new Set(['web_search_call', 'image_generation_call']);
/** How a code-mode script runs a command. */
const SCRIPTED_COMMAND = /\bexec_command\(\s*\{\s*"?cmd"?\s*:\s*("(?:[^"\\\n]|\\.){0,20000}")/g;

/** The calls of one thread, with what events add to them. */
export class Tools {
  /** A turn can run in another folder than the thread began in. */
  turnCwd?: string;
  /** What events have told of each open call. They come before its output. */
  readonly #known = new Map<string, Result>();
  /** The code-mode script that is under way. Its commands have ids of their own. */
  #scriptId?: string;

  constructor(private readonly thread: ThreadWriter) {}

  /** False if the item is neither a call nor an output. */
  read(item: Item, at: At): boolean {
    if (CALLS.test(item.type)) this.#readCall(item, at);
    else if (OUTPUTS.test(item.type)) this.#readOutput(item, at);
    else if (item.call_id !== undefined) this.thread.calls.passOver(item.call_id);
    return CALLS.test(item.type) || OUTPUTS.test(item.type);
  }

  readDetail(callId = '', detail: Detail, at: At): void {
    const { calls } = this.thread;
    // Where a spawn returns a task's name, only this tells which thread it started.
    if (detail.kind === 'started' && typeof detail.agent_thread_id === 'string')
      calls.started(callId, detail.agent_thread_id);
    const told: Result = { status: statusOfDetail(detail), exitCode: detail.exit_code };
    const reads = detail.parsed_cmd?.flatMap(({ type, path }) => (type === 'read' && path ? path : []));
    if (this.#known.has(callId)) this.#known.set(callId, { ...told, reads });
    else if (told.status === undefined && told.exitCode === undefined) return;
    else if (calls.toolOf(callId) !== undefined)
      calls.settle(at, callId, { ...told, output: detail.aggregated_output });
    else if (this.#scriptId !== undefined && (told.status === 'failed' || told.exitCode))
      this.#known.set(this.#scriptId, { ...told, status: 'failed' });
  }

  readSubagentNotification(part: string, at: At): void {
    const news = parseJson(part.replace(/<\/?subagent_notification>/g, ''));
    this.thread.withhold('answer', news);
    if (isObject(news)) this.#readSubagentStatus(String(news.agent_id ?? news.agent_path), news.status, at);
  }

  #readCall(item: Item, at: At): void {
    const { thread } = this;
    const name = item.name ?? item.type.replace(/_call$/, '');
    const raw = item.arguments ?? item.input ?? item.action ?? item.revised_prompt;
    const input = typeof item.arguments === 'string' ? (parseJson(item.arguments) ?? raw) : raw;
    const isMcp = item.namespace?.startsWith('mcp__');
    const action = isMcp ? ({ does: 'other' } as const) : this.#actionOf(name, input);
    const tool =
      item.namespace && action.does === 'other' ? `${item.namespace.replace(/_+$/, '')}__${name}` : name;
    const isHosted = HOSTED.has(item.type) || item.call_id === undefined;
    const id = isHosted ? `line ${at.source.line}` : item.call_id!;
    thread.call(at, { id, tool, input, action });
    if (isHosted)
      return thread.result(at, id, { status: item.status === 'failed' ? 'failed' : 'ok', isHosted });
    this.#known.set(id, {});
    if (action.does === 'run' && action.script !== undefined) this.#scriptId = id;
  }

  #actionOf(name: string, input: unknown): Action {
    const fields = isObject(input) ? input : {};
    if (name === 'write_stdin') return { does: 'poll', handle: `session ${String(fields.session_id)}` };
    if (name === 'wait' && 'cell_id' in fields)
      return { does: 'poll', handle: `cell ${String(fields.cell_id)}` };
    if (name === 'exec' && typeof input === 'string') {
      const commands = Array.from(input.matchAll(SCRIPTED_COMMAND), ([, literal]) =>
        stringOf(parseJson(literal!)),
      );
      return { does: 'run', command: commands.join('\n'), script: input, workdir: this.turnCwd };
    }
    const action = actionOf(name, input);
    if (action.does !== 'run' && action.does !== 'edit') return action;
    return {
      ...action,
      workdir: action.workdir ? locate(undefined, this.turnCwd, action.workdir) : this.turnCwd,
    };
  }

  #readOutput({ call_id: id, output }: Item, at: At): void {
    if (id === undefined) return;
    const { thread } = this;
    const result = resultOf(output, this.#known.get(id) ?? {});
    this.#known.delete(id);
    if (id === this.#scriptId) this.#scriptId = undefined;
    const isAboutAgents = /(?:spawn_agent|wait_agent|wait)$/.test(thread.calls.toolOf(id) ?? '');
    const told = isAboutAgents ? parseJson(String(result.output)) : undefined;
    const { agent_id: agentId, task_name: taskName, status } = isObject(told) ? told : {};
    if (typeof agentId === 'string') thread.calls.started(id, agentId);
    thread.result(at, id, { ...result, handle: stringOf(agentId ?? taskName) ?? result.handle });
    for (const [handle, each] of Object.entries(isObject(status) ? status : {}))
      this.#readSubagentStatus(handle, each, at);
  }

  #readSubagentStatus(handle: string, status: unknown, at: At): void {
    if (isObject(status) && 'errored' in status)
      this.thread.calls.settle(at, handle, { status: 'failed', output: status.errored });
  }
}
