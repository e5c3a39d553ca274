/* A result has no error flag, so how a call ended is read from the lines that Codex puts before the output. */
import { numberOf, stringOf, textOf, textsOf } from '../../conversation/parts.ts';
import type { Result } from '../../conversation/types.ts';
import { isObject, parseJson } from '../../input/json.ts';
import type { RecordOf } from '../../input/validation.ts';

/** What an event or a completed item adds about a call. */
export type Detail = RecordOf<'codex#detail'>;

const LONGEST_HEADER = 500;
/** Some versions repeat the command, of any length, above the header. */
const ECHOED_COMMAND = /^Command: [^]*?\n(?=Chunk ID: |Wall time: )/;
const HEADER =
  /^(?:(?:Chunk ID|Wall time|Exit code|Process (?:exited|running)|Original token|Total output|Script \w+)[^\n]*\n)+(?:Output:\n?)?/;
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)/m;
const RUNNING = /^(?:Process|Script) running with (session|cell) ID (\S+)/m;
// These match the start of a text that Codex wrote in place of an output.
const INTERRUPTED = /^(?:aborted$|[\w ]{0,30}aborted by user)/;
const DENIED =
  /^(?:[\w ]{0,30}(?:failed|error)\b.*\bRejected\(|[\w :]{0,40}(?:approval request failed|rejected by user|patch rejected)|approval policy is .*reject command)/;
const NOT_APPROVED = /^(?:This action was rejected due to|user (?:rejected|cancelled) MCP tool call)/;
const FAILED =
  /^(?:unsupported (?:custom tool )?call:|failed to parse function arguments|failed in sandbox|command timed out after |(?:execution |tool call )?error: |err: "|[a-z]+_[a-z_]+ (?:verification )?failed(?::| for ))/;
const BUILT_IN_TOOL_FAILED =
  /^(?:collab \w+ failed:|Agent depth limit reached|agent with id \S+ not found|unable to locate image at `|image path `.*` is not a file)/;

/** `known` is what events have told of the call. */
export function resultOf(logged: unknown, known: Result): Result {
  const { header, text, exitCode: printed } = split(logged);
  const exitCode = printed ?? known.exitCode;
  const result = { output: unwrapped(text), exitCode, reads: known.reads };
  // Once a tool has run, the text is its own and proves nothing.
  const hasRun = printed !== undefined || /^(?:Script|Process|Output:)/m.test(header);
  const notice = hasRun ? '' : text.slice(0, 5000);
  const scriptFailed = header.startsWith('Script failed');

  if (INTERRUPTED.test(notice) || header.startsWith('Script terminated'))
    return { ...result, status: 'interrupted' };
  const isScriptDenied =
    scriptFailed && /^Script error:\n.*(?:reject command|Rejected\(|rejected by user)/m.test(text);
  if (known.status === 'refused' || isScriptDenied || DENIED.test(notice) || NOT_APPROVED.test(notice))
    return { ...result, status: 'refused', isPollError: !isScriptDenied };
  if (FAILED.test(notice) || BUILT_IN_TOOL_FAILED.test(notice))
    return { ...result, status: 'failed', isPollError: true };
  if (exitCode || known.status === 'failed' || scriptFailed || (!hasRun && saysFailed(logged, text)))
    return { ...result, status: 'failed' };
  const handle = exitCode === undefined ? RUNNING.exec(header)?.slice(1).join(' ') : undefined;
  return { ...result, status: handle === undefined ? 'ok' : 'running', handle };
}

export function statusOfDetail({ status, success, result, error }: Detail): Result['status'] {
  const reason = isObject(error) ? error.message : isObject(result) && result.Err;
  if (status === 'declined' || (typeof reason === 'string' && NOT_APPROVED.test(reason))) return 'refused';
  const returned = isObject(result) ? (result.Ok ?? result) : undefined;
  const isToolError = isObject(returned) && ('Err' in returned || returned.isError === true);
  return status === 'failed' || success === false || isToolError ? 'failed' : undefined;
}

/** Older versions log a flag beside the content, or an MCP tool's whole result. */
function saysFailed(logged: unknown, text: string): boolean {
  const whole = text.startsWith('{"') && text.includes('"isError"') ? parseJson(text) : logged;
  return isObject(whole) && (whole.isError === true || (whole === logged && whole.success === false));
}

function split(logged: unknown): { header: string; text: string; exitCode?: number } {
  const parts = textsOf(isObject(logged) ? logged.content : logged).map(commandResultIn);
  const whole = parts
    .reduce(
      (joined, { text }) => (joined === '' || joined.endsWith('\n') ? joined + text : `${joined}\n${text}`),
      '',
    )
    .replace(ECHOED_COMMAND, '');
  const codes = parts.flatMap(({ exitCode }) => exitCode ?? []);
  const header =
    parts[0]?.exitCode === undefined ? (HEADER.exec(whole.slice(0, LONGEST_HEADER))?.[0] ?? '') : '';
  const exitCode = numberOf(Number(EXIT_CODE.exec(header)?.[1])) ?? codes.find(Boolean) ?? codes[0];
  return { header, text: whole.slice(header.length), exitCode };
}

/** The oldest layout, and a script that prints what a command returned, give that as JSON. */
function commandResultIn(text: string): { text: string; exitCode?: number } {
  const parsed = text.startsWith('{"') && text.includes('"exit_code"') ? parseJson(text) : undefined;
  if (!isObject(parsed) || typeof parsed.output !== 'string') return { text };
  return {
    text: parsed.output,
    exitCode: numberOf((isObject(parsed.metadata) ? parsed.metadata : parsed).exit_code),
  };
}

/** An MCP tool's result is logged as a JSON list of parts, and a failure to call it as a quoted string. */
function unwrapped(text: string): string {
  if (text.startsWith('err: "')) return stringOf(parseJson(text.slice('err: '.length))) ?? text;
  return (/^\[\{"(?:type|text)":/.test(text) && textOf(parseJson(text))) || text;
}
