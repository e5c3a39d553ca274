/* What `codex exec --json` prints. An item is both a call and its result. */
import { actionOf } from '../../conversation/actions.ts';
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import { folderOfPair } from '../../conversation/paths.ts';
import { readCommand } from '../../conversation/shell/index.ts';
import type { Action, At, Result, TurnEnd } from '../../conversation/types.ts';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import { loseStart, type StreamReader } from '../stream.ts';
import { statusOfDetail } from './results.ts';
import { TokenMeter } from './tokens.ts';

type Item = RecordOf<'codex#execItem'>;

const isEvent = validatorFor('codex#execEvent');
const RETRY = /^(?:Reconnecting\.\.\. |stream error: .*; retrying )(\d+)?/;
const HTTP_STATUS = /\bstatus:? ([45]\d\d)\b/;
/** An `error` item is a warning, after which the turn goes on. */
const REMARKS = new Set(['error', 'todo_list', 'plan']);

export class CodexExec implements StreamReader {
  readonly #open = new Set<string>();
  readonly #meter = new TokenMeter();
  /** What commands have read, until the working folder is known. */
  readonly #reads = new Set<string>();
  #hasBegun = false;
  #isInTurn = false;
  #hasError = false;

  constructor(
    private readonly thread: ThreadWriter,
    private readonly conversations: Conversations,
  ) {
    thread.describe({
      agent: 'codex',
      logsSubagentsApart: true,
      lacks: ['prompt', 'times', 'diffs', 'denials', 'working folder'],
    });
  }

  read(record: JsonObject, log: SourceLog, line: number, at: At): void {
    if (!log.accept(isEvent, record, line)) return;
    const { thread } = this;
    const { type, item, message = record.error?.message ?? '' } = record;
    if (!this.#hasBegun && type !== 'thread.started') loseStart(this.conversations, at);
    this.#hasBegun = true;
    const httpStatus = Number(HTTP_STATUS.exec(message)?.[1]) || undefined;
    const retry = type === 'error' && RETRY.exec(message);

    if (item) {
      if (type !== 'item.updated' && !this.#readItem(item, type === 'item.completed', at))
        log.countUnknownKind(`item/${item.type}`);
    } else if (type === 'thread.started' || type === 'turn.started') {
      if (type === 'thread.started' || !this.#isInTurn) thread.beginTurn(at);
      this.#isInTurn = true;
    } else if (retry)
      thread.notice(at, { what: 'retry', httpStatus, attempt: Number(retry[1]) || undefined });
    else if (type === 'error') {
      this.#hasError = true;
      thread.endTurn(at, { how: 'error', message, httpStatus });
    } else if (type === 'turn.failed') this.#endTurn(at, { how: 'error', message, httpStatus });
    else if (type === 'turn.completed') {
      // This takes back an error that proved not to be the end.
      if (this.#hasError) thread.say(at, 'answer', '');
      if (record.usage?.input_tokens === undefined || record.usage.output_tokens === undefined)
        thread.describe({ hasUncountedTokens: true });
      // The counts are those of the whole thread so far.
      thread.spend(at, record.usage && this.#meter.addedByTotal(record.usage), 'turn');
      this.#endTurn(at, { how: 'answered' });
    } else log.countUnknownKind(type);
  }

  #endTurn(at: At, end: TurnEnd): void {
    for (const id of this.#open) this.thread.result(at, id, { status: 'running' });
    this.#open.clear();
    this.#isInTurn = this.#hasError = false;
    this.thread.endTurn(at, end);
  }

  /** False for a type that is not known. */
  #readItem(item: Item, isCompleted: boolean, at: At): boolean {
    const { thread } = this;
    const { id, type } = item;
    if (type === 'agent_message' || type === 'reasoning') {
      if (isCompleted) thread.say(at, type === 'reasoning' ? 'thinking' : 'answer', item.text);
      return true;
    }
    // A search is begun before its query is known.
    if (type === 'web_search' && !isCompleted) return true;
    const call = callOf(item);
    if (!call) {
      thread.withhold('other', item);
      return REMARKS.has(type);
    }
    if (!this.#open.has(id)) {
      if (thread.about.cwd === undefined) this.#lookForFolder(item);
      thread.call(at, { id, ...call });
      this.#open.add(id);
    }
    if (!isCompleted) return true;
    this.#open.delete(id);
    const spawned = item.tool === 'spawn_agent' ? item.receiver_thread_ids?.[0] : undefined;
    if (spawned) thread.calls.started(id, spawned);
    thread.result(at, id, { ...resultOf(item), handle: spawned });
    for (const [agent, { status, message }] of Object.entries(item.agents_states ?? {}))
      if (status === 'errored') thread.calls.settle(at, agent, { status: 'failed', output: message });
    return true;
  }

  /** A change names its file in full, and the command that read it mostly does not. */
  #lookForFolder({ command, changes = [] }: Item): void {
    // A bare name, such as README.md, could be that of a file in any folder.
    for (const path of readCommand(command ?? '').reads) if (path.includes('/')) this.#reads.add(path);
    const folders = changes.map(({ path }) => folderOfPair(path, this.#reads));
    this.thread.describe({ cwd: folders.find(Boolean) });
  }
}

function callOf(item: Item): { tool: string; input: unknown; action: Action } | undefined {
  const { type, command = '', changes = [], tool = type, prompt } = item;
  switch (type) {
    case 'command_execution':
      return { tool, input: { command }, action: { does: 'run', command } };
    case 'file_change': {
      const edits = changes.map(({ path, kind }) =>
        kind === 'delete' ? { path, deleted: true } : kind === 'add' ? { path, created: true } : { path },
      );
      // With no diff, two changes of one file must not pass for the same call again.
      return {
        tool,
        input: { id: item.id, kinds: changes.map(({ kind }) => kind) },
        action: { does: 'edit', edits },
      };
    }
    case 'mcp_tool_call':
      return { tool: `mcp__${item.server}__${tool}`, input: item.arguments, action: { does: 'other' } };
    case 'collab_tool_call':
      return { tool, input: { prompt }, action: actionOf(tool, { prompt }) };
    case 'web_search':
      return { tool, input: { query: item.query }, action: { does: 'other' } };
    default:
      return undefined;
  }
}

function resultOf(item: Item): Result {
  const { status, result, error, exit_code: exitCode } = item;
  const output = item.aggregated_output ?? error?.message ?? result?.content ?? item.agents_states;
  if (status === 'in_progress') return { status: 'running', output };
  const told = statusOfDetail({ status, error });
  // A command that never ran is given the code -1.
  return {
    status: told ?? (exitCode ? 'failed' : 'ok'),
    output,
    exitCode: told === 'refused' ? undefined : exitCode,
  };
}
