/* What Gemini CLI's tools do, and how their calls end. */
import { actionOf } from '../../conversation/actions.ts';
import { stringOf } from '../../conversation/parts.ts';
import type { Action, Result } from '../../conversation/types.ts';
import { isObject } from '../../input/json.ts';

export const SHELL = 'run_shell_command';

const DENIED =
  /^(?:Tool execution (?:for "[^"]+" )?(?:denied|blocked|requires user confirmation)|\[Operation Cancelled\] Reason: User (?:denied|did not allow)|Command (?:rejected|substitution)|Path not in workspace)/;
/** What the shell tool says in place of an output. */
const NOTICES: [RegExp, Result['status']][] = [
  [/^Command (?:was )?automatically cancelled/, 'failed'],
  [/^Command (?:was )?cancelled by user/, 'interrupted'],
  [/^Command (?:moved to|is running in) background/, 'running'],
  [/^Command terminated by signal/, 'failed'],
];
const TRAILER = /^(Exit Code|Signal|Background PIDs|Process Group PGID): (.*)$/;

export function geminiAction(tool: string, input: unknown): Action {
  const { agent_name: agent, prompt, objective } = isObject(input) ? input : {};
  if (tool === 'complete_task') return { does: 'answer' };
  if (tool === 'invoke_agent' || tool === 'delegate_to_agent')
    return { does: 'delegate', agent: stringOf(agent), task: stringOf(prompt ?? objective) };
  return actionOf(tool, input);
}

export function failureOf(message: string, isCancelled = false): Result {
  return {
    status: DENIED.test(message) ? 'refused' : isCancelled ? 'interrupted' : 'failed',
    output: message,
  };
}

/** From what the user is shown, which has the exit code only if the command printed nothing. */
export function shownShellResult(output: string): Result {
  const exitCode = Number(/^Command exited with code: (-?\d+)$/.exec(output)?.[1]) || undefined;
  return { status: NOTICES.find(([notice]) => notice.test(output))?.[1], exitCode, output };
}

/** From what the model is sent. Newer versions leave out an exit code of 0, and older ones repeat the command. */
export function sentShellResult(sent: string): Result {
  const lines = sent
    .split('\n\n<hook_context>', 1)[0]!
    .replace(/^<untrusted_context[^>\n]*>\n|\n<\/untrusted_context>\s*$/g, '')
    .split('\n');
  const told = new Map<string, string>();
  for (let match; (match = TRAILER.exec(lines.at(-1) ?? '')) && !told.has(match[1]!); lines.pop())
    told.set(match[1]!, match[2]!);
  const text = lines.join('\n');
  if (told.size === 0) return shownShellResult(text);
  const output = text
    .replace(/^(?:Command: [^]*?\n)?(?:Output|Stdout): (?:\(empty\))?/, '')
    .replace(/\nError: \(none\)$/, '');
  if (/^(?!\(none\)|0$)./.test(told.get('Signal') ?? '')) return { status: 'failed', output };
  const exitCode = Number(told.get('Exit Code') ?? 0);
  return Number.isInteger(exitCode) ? { exitCode, output } : { output };
}
