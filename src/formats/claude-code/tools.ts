/* What Claude Code's tools do, and how their calls end. */
import { actionOf } from '../../conversation/actions.ts';
import type { ThreadWriter } from '../../conversation/index.ts';
import { numberOf, stringOf, textOf } from '../../conversation/parts.ts';
import type { Action, At, Result } from '../../conversation/types.ts';
import { isObject, type JsonObject } from '../../input/json.ts';
import type { RecordOf } from '../../input/validation.ts';

/** The record that holds a result. Newer logs put details in it. */
type UserRecord = Partial<RecordOf<'claude-code#user'>>;

const SHELLS = new Set<unknown>(['Bash', 'PowerShell']);
const POLLS = new Set<unknown>(['TaskOutput', 'BashOutput', 'AgentOutputTool']);
const KILLS = new Set<unknown>(['TaskStop', 'KillShell', 'KillBash']);
const EXIT_CODE = /^Exit code (-?\d+)(?:\n|$)/;
const TASK_STATUSES: Record<string, Result['status']> = {
  completed: 'ok',
  failed: 'failed',
  killed: 'interrupted',
  stopped: 'interrupted',
};
// These match the start of a text that Claude Code wrote in place of an output.
const DENIALS = [
  /^The user doesn't want to (?:proceed|take this action)/,
  /^Permission (?:to (?:use|read|edit) |for this (?:tool use|action) (?:was|has been) denied)/,
  /^Claude requested permissions/,
  /^(?:PreToolUse:\S+ hook error|\S+ operation blocked by hook)/,
  /^(?!Exit code).*(?:denied by your permission settings|execution blocked by permission rules)/,
  // A question that nobody could be asked, and the answer to every call of a warm-up.
  /^(?:Exit plan mode\?|Answer questions\?|Execute (?:skill|slash command): \S+|Warmup)$/,
];
const COMMAND_DENIALS = [
  /^This (?:Bash )?command (?:requires approval|contains multiple operations)/,
  /^(?:Command|Compound commands?|jq command) (?:contains|appears to be|uses|accesses|writes to|with) /,
  /^(?!Exit code).*(?:was blocked(?:\. For security| by a deny rule)|requires? (?:manual|explicit) approval)/,
  /^Dangerous \w+ operation detected/,
];
/** A subagent's log has no details beside a result, and only this tells that the work goes on. */
const RECEIPT =
  /^(?:Command (?:running in background|was manually backgrounded by user) with ID: |Async agent launched successfully\.[^]{0,300}?\bagentId: )([\w-]+)/;
const INTERRUPT = /^(?:Exit code \d+\n)?\[Request interrupted by user/;

/** `workdir` follows the shell's `cd`. */
export function claudeAction(tool: string, input: unknown, workdir?: string): Action {
  const handle = POLLS.has(tool) ? taskIdIn(input) : undefined;
  if (handle !== undefined) return { does: 'poll', handle };
  const action = actionOf(tool, input);
  return action.does === 'run' ? { ...action, workdir } : action;
}

export function readToolResult(thread: ThreadWriter, at: At, block: JsonObject, record: UserRecord): void {
  const id = stringOf(block.tool_use_id) ?? '';
  const tool = thread.calls.toolOf(id);
  if (block.is_error) return thread.result(at, id, errorOf(tool, textOf(block.content), record));
  const details = isObject(record.toolUseResult) ? record.toolUseResult : {};
  if (POLLS.has(tool)) return thread.result(at, id, taskResultOf(textOf(block.content)));
  if (KILLS.has(tool)) thread.calls.settle(at, taskIdIn(details) ?? '', { status: 'interrupted' });

  const agentId = stringOf(details.agentId);
  const handle =
    (details.status === 'async_launched' ? agentId : stringOf(details.backgroundTaskId)) ??
    RECEIPT.exec(textOf(block.content))?.[1];
  const status = handle !== undefined ? 'running' : details.interrupted === true ? 'interrupted' : 'ok';
  thread.withhold('output', details.originalFile);
  thread.result(at, id, { status, handle, output: block.content });
}

/** How work that ran in the background ended. */
export function readTaskNotification(thread: ThreadWriter, at: At, text: string): void {
  const result = taskResultOf(text);
  const id = tagIn(text, 'task-id') ?? tagIn(text, 'tool-use-id') ?? '';
  thread.calls.settle(at, id, { ...result, exitCode: exitCodeIn(tagIn(text, 'summary')) });
}

/** The same, as a stream tells it. */
export function settleTask(thread: ThreadWriter, at: At, id: string, status: string, summary = ''): void {
  const exitCode = exitCodeIn(summary);
  thread.calls.settle(at, id, {
    status: exitCode ? 'failed' : (TASK_STATUSES[status] ?? 'running'),
    exitCode,
  });
}

function exitCodeIn(summary = ''): number | undefined {
  return numberOf(Number(/exit code (-?\d+)\)?$/.exec(summary)?.[1]));
}

function taskResultOf(text: string): Result {
  const exitCode = numberOf(Number(tagIn(text, 'exit_code')));
  const status = TASK_STATUSES[tagIn(text, 'status') ?? ''] ?? 'running';
  const output = ['output', 'stdout', 'stderr', 'result'].flatMap((tag) => tagIn(text, tag) ?? []).join('\n');
  return { status: exitCode ? 'failed' : status, exitCode, output: output || undefined };
}

/** `is_error` covers failures, denials and interrupts alike, and only new logs have fields that tell them apart. */
function errorOf(tool: string | undefined, text: string, record: UserRecord): Result {
  const { toolCallEnded, toolDenialKind, permissionDecision: decision } = record;
  const result = { output: text.replace(EXIT_CODE, ''), isPollError: true };
  if (toolCallEnded === 'stopped_during_run' || toolDenialKind === 'interrupted')
    return { ...result, status: 'interrupted' };
  const notice = text.replace(/^<tool_use_error>/, '');
  const denials = SHELLS.has(tool) ? [...DENIALS, ...COMMAND_DENIALS] : DENIALS;
  if (decision?.decision === 'reject' || toolDenialKind || denials.some((denial) => denial.test(notice))) {
    const grounds = {
      Kind: toolDenialKind,
      'Decided by': decision?.source,
      'Rule from': decision?.ruleSource,
    };
    return { ...result, status: 'refused', grounds };
  }
  if (INTERRUPT.test(text)) return { ...result, status: 'interrupted' };
  return { ...result, status: 'failed', exitCode: numberOf(Number(EXIT_CODE.exec(text)?.[1])) };
}

function taskIdIn(fields: unknown): string | undefined {
  return isObject(fields)
    ? stringOf(fields.task_id ?? fields.bash_id ?? fields.shell_id ?? fields.agentId)
    : undefined;
}

export function tagIn(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.indexOf(`</${tag}>`, start);
  return start < 0 || end < 0 ? undefined : text.slice(start + tag.length + 2, end).trim();
}
