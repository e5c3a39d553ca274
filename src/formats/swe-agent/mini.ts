/* mini-swe-agent. Its one tool is the shell: a fenced block in version 1, and a tool call or such a block in version 2. */
import type { ThreadWriter } from '../../conversation/index.ts';
import { textOf } from '../../conversation/parts.ts';
import { stopOf } from '../../conversation/stops.ts';
import type { At, TurnEnd } from '../../conversation/types.ts';
import { isObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { RecordOf } from '../../input/validation.ts';
import { commandResultOf, fencedCommandIn, MINI_SUBMITS, usageOfCompletion } from '../chat.ts';
import { endOfException } from '../exceptions.ts';

type Mini = RecordOf<'swe-agent#mini'>;
type Message = Mini['messages'][number];

const FORMAT_ERROR = /^Please always provide EXACTLY ONE action|^Format error/;

export function readMini(
  thread: ThreadWriter,
  { info, messages }: Mini,
  log: SourceLog,
  { source }: At,
): void {
  const isTimed = messages.some(({ extra, timestamp }) => extra?.timestamp ?? timestamp);
  const atOf = (message?: Message): At => ({
    source,
    time: log.time(message?.extra?.timestamp ?? message?.timestamp, source.line),
  });
  const { model, environment } = info.config ?? {};
  thread.describe({
    version: info.mini_version,
    model: model?.model_name,
    cwd: environment?.cwd || undefined,
    cost: info.model_stats?.instance_cost || undefined,
    lacks: isTimed ? undefined : ['times'],
  });
  thread.beginTurn(atOf(messages.find((message) => atOf(message).time !== undefined)));

  // The last message of a run that has ended is its submission or its error.
  const exit = info.exit_status && !isResponse(messages.at(-1)) ? messages.at(-1) : undefined;
  let openCalls = 0;
  for (const [index, message] of messages.entries()) {
    const at = atOf(message);
    const { role, content = message.output, extra = {} } = message;
    if (message === exit) break;
    if (role === 'system') thread.attach('System prompt', textOf(content));
    else if (isResponse(message))
      openCalls = readResponse(thread, message, isFormatError(messages[index + 1]), at);
    else if (isFormatError(message)) {
      // Version 2 drops the response itself.
      if (!isResponse(messages[index - 1]))
        thread.respond(at, { usage: usageOfCompletion(extra.response?.usage) });
      thread.notice(at, { what: 'no-call' });
    } else if (openCalls > 0) {
      openCalls--;
      const printed = commandResultOf(content);
      const exitCode = extra.returncode ?? printed.exitCode;
      const isTimeout = exitCode === undefined && /timed out and has been killed/.test(textOf(content));
      thread.result(at, undefined, {
        exitCode,
        output: extra.raw_output ?? printed.output,
        status: isTimeout ? 'failed' : undefined,
      });
    } else thread.prompt(at, content);
  }

  if (!info.exit_status) return;
  const at = atOf(exit);
  const end = endOf(info, textOf(exit?.content));
  for (; end.how === 'answered' && openCalls > 0; openCalls--) thread.result(at, undefined, { status: 'ok' });
  thread.endTurn(at, end);
  // Outside SWE-bench the submission is any text, and tells nothing of what was changed.
  const submission = info.submission ?? '';
  const asksForDiff = /git diff/.test(info.config?.agent?.instance_template ?? '');
  if (end.how === 'answered' && (asksForDiff || /^diff --git /m.test(submission))) thread.handIn(submission);
  else thread.withhold('answer', submission);
}

/** Returns how many calls it made. */
function readResponse(thread: ThreadWriter, message: Message, isMalformed: boolean, at: At): number {
  const { actions, response = message } = message.extra ?? {};
  const items = Array.isArray(message.output) ? message.output.filter(isObject) : [message];
  const text = items.map((item) => textOf(item.content)).join('');
  const fenced = isMalformed ? undefined : fencedCommandIn(text);
  const commands = actions?.map(({ command = '' }) => command) ?? (fenced === undefined ? [] : [fenced]);
  thread.respond(at, {
    usage: usageOfCompletion(response.usage),
    stop: stopOf(message.extra?.response?.choices?.[0]?.finish_reason),
  });
  thread.say(at, 'thinking', message.reasoning_content);
  const isWritten = fenced !== undefined && !message.tool_calls;
  thread.say(
    at,
    'answer',
    isWritten
      ? text
          .replace(fenced, '')
          .replace(/```\w*\s*```/, '')
          .trim()
      : text,
  );
  for (const command of commands)
    thread.call(at, {
      tool: 'bash',
      input: { command },
      action: MINI_SUBMITS.test(command) ? { does: 'answer' } : undefined,
    });
  return commands.length;
}

function isResponse(message: Message | undefined): boolean {
  return message?.role === 'assistant' || message?.object === 'response';
}

function isFormatError(message: Message | undefined): boolean {
  return (
    message?.role === 'user' &&
    (message.extra?.interrupt_type === 'FormatError' || FORMAT_ERROR.test(textOf(message.content)))
  );
}

function endOf(
  { exit_status: status = '', model_stats: stats, config }: Mini['info'],
  message: string,
): TurnEnd {
  if (status === 'Submitted') return { how: 'answered' };
  if (status === 'TimeExceeded') return { how: 'limit', limit: 'time' };
  if (status !== 'LimitsExceeded') return endOfException(status, message);
  const { step_limit: steps, cost_limit: dollars } = config?.agent ?? {};
  if (steps && (stats?.api_calls ?? 0) >= steps) return { how: 'limit', limit: 'turns' };
  return { how: 'limit', limit: dollars && (stats?.instance_cost ?? 0) >= dollars ? 'cost' : undefined };
}
