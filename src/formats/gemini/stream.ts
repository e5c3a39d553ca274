/* What Gemini CLI prints with `--output-format stream-json`, or `json`. */
import type { Conversations, ThreadWriter } from '../../conversation/index.ts';
import type { At, Result, TurnEnd } from '../../conversation/types.ts';
import { addUsage, usageOf } from '../../conversation/usage.ts';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import { validatorFor, type RecordOf } from '../../input/validation.ts';
import { loseStart, type StreamReader } from '../stream.ts';
import { failureOf, geminiAction, SHELL, shownShellResult } from './tools.ts';

type Event = RecordOf<'gemini#event'>;

const is = { event: validatorFor('gemini#event'), summary: validatorFor('gemini#summary') };

export class GeminiStream implements StreamReader {
  #hasBegun = false;
  /** The pieces of the answer that is being printed. */
  #answer?: { at: At; text: string };

  constructor(
    private readonly thread: ThreadWriter,
    private readonly conversations: Conversations,
  ) {
    thread.describe({ agent: 'gemini', lacks: ['exit codes', 'working folder'] });
  }

  read(record: JsonObject, log: SourceLog, line: number, at: At): void {
    if (!('type' in record)) {
      if (log.accept(is.summary, record, line)) this.#readSummary(record, at);
    } else if (log.accept(is.event, record, line) && !this.#readEvent(record, at))
      log.countUnknownKind(record.type);
  }

  /** False for a type that is not known. */
  #readEvent(event: Event, at: At): boolean {
    const { thread } = this;
    const { type, content = '', tool_id: id, tool_name: tool = '', parameters: input, stats = {} } = event;
    // An error at start-up is printed as a result alone.
    if (!this.#hasBegun && type !== 'init' && !event.error) loseStart(this.conversations, at);
    this.#hasBegun = true;
    if (type === 'message' && event.role === 'assistant') {
      this.#answer = { at, text: (this.#answer?.text ?? '') + content };
      thread.touch(at);
      return true;
    }
    if (this.#answer) thread.say(this.#answer.at, 'answer', this.#answer.text);
    this.#answer = undefined;

    if (type === 'init') {
      thread.describe({ model: event.model });
      thread.beginTurn(at);
    } else if (type === 'message') thread.prompt(at, content);
    else if (type === 'tool_use') thread.call(at, { id, tool, input, action: geminiAction(tool, input) });
    else if (type === 'tool_result') thread.result(at, id, resultOf(event, thread.calls.toolOf(id)));
    else if (type === 'error') this.#readError(event, at);
    else if (type === 'result') {
      const { input_tokens: sent = 0, output_tokens: output = 0, total_tokens: total = 0, cached } = stats;
      // Only the total has the tokens of thinking.
      thread.spend(at, usageOf(sent, Math.max(output, total - sent), cached), 'turn');
      thread.endTurn(at, event.status === 'success' ? { how: 'answered' } : endOf(event.error));
    } else return false;
    return true;
  }

  /** The result that follows these can still say "success". */
  #readError({ severity, message = '' }: Event, at: At): void {
    const { thread } = this;
    if (message.startsWith('Maximum session turns')) thread.endTurn(at, { how: 'limit', limit: 'turns' });
    else if (message.startsWith('Loop detected')) thread.endTurn(at, { how: 'crash', message });
    else if (severity === 'error') thread.endTurn(at, { how: 'error', message });
    else thread.withhold('other', message);
  }

  #readSummary({ response, error, stats }: RecordOf<'gemini#summary'>, at: At): void {
    const { thread } = this;
    const models = Object.entries(stats?.models ?? {});
    thread.describe({
      lacks: ['steps', 'prompt', 'times'],
      model: models.length === 1 ? models[0]![0] : undefined,
    });
    thread.beginTurn(at);
    if (response) thread.say(at, 'answer', response);
    const usages = models.map(
      ([, { tokens: { prompt = 0, tool = 0, candidates = 0, thoughts = 0, cached } = {} }]) =>
        usageOf(prompt + tool, candidates + thoughts, cached),
    );
    thread.spend(at, usages.reduce(addUsage, undefined), 'turn');
    thread.endTurn(at, error ? endOf(error) : { how: 'answered' });
  }
}

/** A command that fails has the status "success" too. */
function resultOf({ status, output, error }: Event, tool: string | undefined): Result {
  if (status === 'success')
    return tool === SHELL ? shownShellResult(output ?? '') : { status: 'ok', output: output || undefined };
  const failure = failureOf(error?.message ?? output ?? '', status === 'cancelled');
  return error?.type === 'policy_violation' ? { ...failure, status: 'refused' } : failure;
}

function endOf({ type = '', message }: RecordOf<'gemini#error'> = {}): TurnEnd {
  if (type === 'FatalTurnLimitedError') return { how: 'limit', limit: 'turns' };
  if (type === 'FatalCancellationError') return { how: 'interrupted' };
  return { how: type.startsWith('Fatal') ? 'crash' : 'error', message };
}
