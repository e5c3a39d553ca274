/* The parts of opencode's messages, which its events and its export share. */
import type { ThreadWriter } from '../../conversation/index.ts';
import { numberOf, stringOf } from '../../conversation/parts.ts';
import { folderOfPair } from '../../conversation/paths.ts';
import { stopOf } from '../../conversation/stops.ts';
import type { At, Result, TurnEnd } from '../../conversation/types.ts';
import { usageBesideCache } from '../../conversation/usage.ts';
import { isObject } from '../../input/json.ts';
import type { RecordOf } from '../../input/validation.ts';
import type { Usage } from '../../model/report.ts';

type Part = RecordOf<'opencode#part'>;

const BOOKKEEPING = new Set(['patch', 'snapshot', 'file', 'agent', 'subtask']);
const DENIED = /^(?:Error: )?The user (?:has specified a rule|rejected permission|dismissed this question)/;
/** Also what `run` answers to every question of permission. With no feedback, the agent stops there. */
const REJECTED = /^(?:Error: )?The user rejected permission to use this specific tool call\.$/;
const ENDS = new Map<unknown, TurnEnd>([
  ['MessageAbortedError', { how: 'interrupted' }],
  ['MessageOutputLengthError', { how: 'limit', limit: 'tokens' }],
  ['ContextOverflowError', { how: 'limit', limit: 'context' }],
  ['ContentFilterError', { how: 'filtered' }],
]);

export class Parts {
  #responses = 0;
  #isRejected = false;

  constructor(private readonly thread: ThreadWriter) {
    thread.describe({ logsSubagentsApart: true });
  }

  /** Of an assistant's message. False for a type that is not known. */
  read(part: Part, at: At): boolean {
    const { thread } = this;
    const { type, text, time } = part;
    if (type === 'step-start') {
      this.#isRejected = false;
      thread.respond(at, { id: String(++this.#responses), stop: 'partial' });
    } else if (type === 'text' || type === 'reasoning')
      thread.say({ ...at, time: time?.end ?? at.time }, type === 'text' ? 'answer' : 'thinking', text);
    else if (type === 'tool') this.#readTool(part, at);
    else if (type === 'retry') thread.notice(at, { what: 'retry' });
    else if (type === 'step-finish') {
      // It is written when the tools have run, which is not when the response ended.
      const response = { id: String(this.#responses), usage: usageOf(part), stop: stopOf(part.reason) };
      thread.respond({ source: at.source }, response);
      thread.touch(at);
      this.#pay(part);
      if (this.#isRejected) thread.endTurn(at, { how: 'interrupted' });
    } else return BOOKKEEPING.has(type);
    return true;
  }

  /** Of a message that counts only for what it cost. */
  spend(parts: readonly Part[], at: At): void {
    for (const part of parts) {
      this.thread.spend(at, usageOf(part));
      this.#pay(part);
    }
  }

  /** A model whose price opencode does not know costs 0. */
  #pay({ cost }: Part): void {
    if (cost) this.thread.describe({ cost: (this.thread.about.cost ?? 0) + cost });
  }

  fail({ name, data = {} }: RecordOf<'opencode#error'>, at: At): void {
    const how = name === 'UnknownError' || name === 'StructuredOutputError' ? 'crash' : 'error';
    this.thread.endTurn(at, ENDS.get(name) ?? { how, message: data.message, httpStatus: data.statusCode });
  }

  #readTool({ tool = '', callID: id, state }: Part, at: At): void {
    if (!state) return;
    const { thread } = this;
    const { status, input, title, error = '', metadata = {}, time = {} } = state;
    const path = isObject(input) ? stringOf(input.filePath) : undefined;
    // The title of a call on a file is its path within the project.
    if (thread.about.cwd === undefined && path && title)
      thread.describe({ cwd: folderOfPair(path, new Set([title])) });
    thread.call({ ...at, time: time.start ?? at.time }, { id, tool, input });
    if (tool === 'task' && id && typeof metadata.sessionId === 'string')
      thread.calls.started(id, metadata.sessionId);
    if (status !== 'completed' && status !== 'error') return thread.withhold('output', metadata.output);
    this.#isRejected ||= REJECTED.test(error);
    thread.result({ ...at, time: time.end ?? at.time }, id, resultOf(tool, state));
  }
}

/** A command that fails is "completed", and so is the stand-in for a call that was malformed. */
function resultOf(
  tool: string,
  { status, output, error = '', metadata = {} }: NonNullable<Part['state']>,
): Result {
  if (status === 'error') {
    const isAborted = error === 'Tool execution aborted';
    return { status: DENIED.test(error) ? 'refused' : isAborted ? 'interrupted' : 'failed', output: error };
  }
  // A command that was killed, as at its time limit, has the code null.
  if (tool === 'invalid' || metadata.exit === null) return { status: 'failed', output };
  return tool === 'bash' ? { exitCode: numberOf(metadata.exit), output } : { status: 'ok', output };
}

/** Some versions count reasoning within the output and some beside it, which the total tells. */
function usageOf({ tokens = {} }: Part): Usage | undefined {
  const { total = 0, input = 0, output = 0, reasoning = 0, cache: { read = 0, write = 0 } = {} } = tokens;
  const isBeside = total >= input + read + write + output + reasoning;
  return usageBesideCache(input, output + (isBeside ? reasoning : 0), read, write);
}
