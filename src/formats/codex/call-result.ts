/* A result has no error flag, so how a call ended is read from the lines that Codex puts before the output. */
import { isObject, parseJson } from '../../input/json.ts';
import type { StepStatus } from '../../model/report.ts';
import { textsOf, type CallDetail } from './records.ts';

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
  /^(?:unsupported (?:custom tool )?call:|failed to parse function arguments|failed in sandbox|(?:execution |tool call )?error: |err: "|[a-z]+_[a-z_]+ (?:verification )?failed(?::| for ))/;
const BUILT_IN_TOOL_FAILED =
  /^(?:collab \w+ failed:|Agent depth limit reached|agent with id \S+ not found|unable to locate image at `|image path `.*` is not a file)/;

export interface CallResult {
  status: StepStatus;
  exitCode?: number;
  /** Without the header. */
  output: string;
  /** What later calls name a command or script by that is still running, as in `session 7`. */
  runningAs?: string;
}

/** `known` is what events have told of the call. */
export function readResult(logged: unknown, known: Partial<CallResult>): CallResult {
  const { header, output, ...told } = split(logged);
  const exitCode = told.exitCode ?? known.exitCode;
  // Once a tool has run, the text is its own and proves nothing.
  const notice =
    told.exitCode === undefined && !/^(?:Script|Process|Output:)/m.test(header) ? output.slice(0, 5000) : '';
  const scriptFailed = header.startsWith('Script failed');

  if (known.status === 'unfinished' || INTERRUPTED.test(notice)) return { status: 'unfinished', output };
  const isScriptDenied =
    scriptFailed && /^Script error:\n.*(?:reject command|Rejected\(|rejected by user)/m.test(output);
  if (known.status === 'refused' || isScriptDenied || DENIED.test(notice) || NOT_APPROVED.test(notice))
    return { status: 'refused', output };
  if (
    exitCode ||
    known.status === 'failed' ||
    scriptFailed ||
    FAILED.test(notice) ||
    BUILT_IN_TOOL_FAILED.test(notice)
  )
    return { status: 'failed', exitCode, output };
  return { status: 'ok', exitCode, output, runningAs: RUNNING.exec(header)?.slice(1).join(' ') };
}

export function statusOfDetail({ status, success, result, error }: CallDetail): StepStatus | undefined {
  const reason = isObject(error) ? error.message : isObject(result) && result.Err;
  if (status === 'declined' || (typeof reason === 'string' && NOT_APPROVED.test(reason))) return 'refused';
  const isToolError =
    isObject(result) && ('Err' in result || (isObject(result.Ok) && result.Ok.isError === true));
  return status === 'failed' || success === false || isToolError ? 'failed' : undefined;
}

function split(logged: unknown): { header: string; output: string; exitCode?: number } {
  const text = textsOf(isObject(logged) ? logged.content : logged)
    .reduce(
      (joined, part) => (joined === '' || joined.endsWith('\n') ? joined + part : `${joined}\n${part}`),
      '',
    )
    .replace(ECHOED_COMMAND, '');
  const wrapped = text.startsWith('{"output":') ? parseJson(text) : undefined;
  if (isObject(wrapped) && typeof wrapped.output === 'string' && isObject(wrapped.metadata)) {
    const { exit_code: code } = wrapped.metadata;
    return { header: '', output: wrapped.output, exitCode: typeof code === 'number' ? code : undefined };
  }
  const header = HEADER.exec(text.slice(0, LONGEST_HEADER))?.[0] ?? '';
  const code = EXIT_CODE.exec(header)?.[1];
  return {
    header,
    output: text.slice(header.length),
    exitCode: code === undefined ? undefined : Number(code),
  };
}
