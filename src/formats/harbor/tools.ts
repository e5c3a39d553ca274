/* ATIF has no field for how a call ended. Each converter leaves it in `extra`, or in the text that the model saw. */
import { actionOf } from '../../conversation/actions.ts';
import type { ThreadWriter } from '../../conversation/index.ts';
import { numberOf, textOf } from '../../conversation/parts.ts';
import type { Action, At, Result } from '../../conversation/types.ts';
import { isObject, parseJson, type JsonObject } from '../../input/json.ts';
import { commandResultOf, MINI_SUBMITS } from '../chat.ts';
import { claudeAction, readToolResult } from '../claude-code/tools.ts';
import { resultOf as codexResultOf } from '../codex/results.ts';

/** OpenHands's, Gemini CLI's and OpenClaw's, near the end of the output. */
const EXIT_CODE =
  /^(?:\[The command completed with exit code|Exit Code:|\(Command exited with code) (-?\d+)/m;
const FAILED = /^(?:ERROR:\n|\{\s*"status":\s*"error")/;
const RUNNING = /^Command still running \(session ([\w-]+)/;
const CLAUDE_ERROR = '[error] tool reported failure';
const CLAUDE_ADDITIONS = /(?:^|\n\n)\[(?:stdout|stderr|exit_code|metadata|error)\][ \n]/;

export function actionIn(tool: string, input: unknown): Action {
  const fields = isObject(input) ? input : {};
  if (tool === 'write_stdin') return { does: 'poll', handle: `session ${String(fields.session_id)}` };
  if (tool === 'process' && (fields.action === 'poll' || fields.action === 'log'))
    return { does: 'poll', handle: String(fields.sessionId) };
  if (tool === 'execute_ipython_cell') return actionOf('bash', { command: ['python', '-c', fields.code] });
  const action = claudeAction(tool, input);
  if (action.does !== 'run') return action;
  return MINI_SUBMITS.test(action.command) ? { does: 'answer' } : actionOf(tool, input);
}

/** Returns whether exit codes are known. */
export function readOutcome(
  thread: ThreadWriter,
  at: At,
  id: string,
  agent: string,
  content: unknown,
  extra: JsonObject,
): boolean {
  const details = [extra.tool_result_metadata, extra.tool_metadata, extra.metadata].find(isObject) ?? {};
  if (agent === 'claude-code') {
    const text = textOf(content);
    const block = isObject(details.raw_tool_result)
      ? details.raw_tool_result
      : {
          content: text.split(CLAUDE_ADDITIONS, 1)[0],
          is_error: extra.tool_result_is_error ?? text.endsWith(CLAUDE_ERROR),
        };
    readToolResult(thread, at, { ...block, tool_use_id: id }, { toolUseResult: details.tool_use_result });
    return true;
  }
  const exitCode = numberOf(extra.exec_exit_code ?? extra.exit_code ?? details.exit_code);
  const result =
    agent === 'codex' ? codexResultOf(content, { exitCode }) : resultOf(content, extra, exitCode);
  thread.result(at, id, result);
  return result.exitCode !== undefined;
}

function resultOf(content: unknown, extra: JsonObject, known: number | undefined): Result {
  const text = textOf(content);
  const shown = /^\{\s*"returncode"/.test(text) ? parseJson(text) : undefined;
  if (isObject(shown)) {
    const { returncode, ...output } = shown;
    return { exitCode: numberOf(returncode), output: Object.values(output).map(textOf).join('\n') };
  }
  const { output, exitCode: tagged } = commandResultOf(content);
  const exitCode = known ?? tagged ?? numberOf(Number(EXIT_CODE.exec(text.slice(-400))?.[1]));
  if (exitCode !== undefined) return { output, exitCode };
  const status = extra.exec_status ?? extra.status;
  if (status === 'running') return { output, status, handle: RUNNING.exec(text)?.[1] };
  const isFailed = extra.is_error === true || status === 'error' || status === 'failed' || FAILED.test(text);
  return isFailed ? { output, status: 'failed', isPollError: status !== 'failed' } : { output };
}
