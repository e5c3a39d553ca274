/* A tool's span as a call: what it was given, and what its result says. */
import { actionOf } from '../../conversation/actions.ts';
import { ToolCall, type CallFields } from '../../conversation/call.ts';
import { showableErrors } from '../../conversation/error-text.ts';
import { recognise } from '../../diagnose/diagnostics/index.ts';
import type { Call, RecognisedError } from '../../model/call.ts';
import type { RunIntake } from '../../redact/intake.ts';
import type { Attributes } from './attributes.ts';
import { parsed } from './messages.ts';
import { exitCodeIn, readResult } from './result.ts';
import type { Outcome } from './span.ts';

/** What of a span's record is still unread, and how it ended by its status. */
export interface Unread {
  name: string;
  attributes: Attributes;
  events: { name: string; attributes: Attributes }[];
  outcome: Outcome;
}

export interface SpanCall {
  fields: CallFields;
  id?: string;
  /** Absent if its input was not recorded. */
  digest?: string;
  isMcp: boolean;
  /** It hands in the agent's answer. */
  isAnswer: boolean;
}

const INPUTS = [
  'gen_ai.tool.call.arguments',
  'gen_ai.tool.args',
  'gcp.vertex.agent.tool_call_args',
  'ai.toolCall.args',
  'tool_arguments',
  'input.value',
  'traceloop.entity.input',
];
const OUTPUTS = [
  'gen_ai.tool.call.result',
  'ai.toolCall.result',
  'tool_response',
  'gcp.vertex.agent.tool_response',
  'output.value',
  'gen_ai.output',
  'traceloop.entity.output',
];
/** Claude Code has an attribute for some fields of the input. */
const INPUT_FIELDS = { command: 'full_command', file_path: 'file_path', skill: 'skill_name' };
/** A row of a table, a setting or JSON, which no sentence begins with. */
const DATA = /^(?:[^\s,;|]+[,;|\t]\S|\w+=|\[?\{)/;
/** Spans do not say which folder the agent ran in. */
const NO_WORKPLACE = {};

export function callOf(tool: string, span: Unread, intake: RunIntake): { call: SpanCall; outcome: Outcome } {
  const { attributes, outcome } = span;
  // Strands and Claude Code write these in events.
  const inEvent = (name: string, ...keys: string[]): unknown =>
    span.events.find((event) => event.name === name)?.attributes.take(...keys);
  const input = parsed(
    attributes.take(...INPUTS) ?? inEvent('gen_ai.tool.message', 'content') ?? fieldsOf(attributes),
  );
  const returned = parsed(
    attributes.take(...OUTPUTS) ??
      inEvent('gen_ai.choice', 'message') ??
      inEvent('tool.output', 'output', 'content'),
  );
  const action = actionOf(tool, input);
  const call = new ToolCall(tool, input, action, intake, NO_WORKPLACE);
  const { hasFailed, exitCode: returnedCode, output } = readResult(returned);
  const thrown = outcome.error?.message;
  const exitCode = returnedCode ?? exitCodeIn(thrown);
  const status = outcome.status === 'ok' && (hasFailed || exitCode) ? 'failed' : outcome.status;

  // The errors of the spans around it may quote even a short argument.
  if (thrown !== undefined && action.does === 'other') intake.withhold('typed text', input);
  const own =
    thrown !== undefined && exitCode === undefined ? ownWords(thrown, call.fields.call?.does) : undefined;
  // What a tool throws after a command is that command's output.
  const said = own === undefined ? thrown : thrown?.slice(own.length).trim() || undefined;
  call.take({
    status: status === 'held' || status === 'unfinished' ? 'interrupted' : status,
    output: thrown === undefined ? output : (said ?? (own === undefined ? output : undefined)),
    exitCode,
  });
  const { fields } = call;
  const errors =
    own === undefined ? fields.errors : showableErrors([{ message: own }], NO_WORKPLACE, action, input);
  // The result goes back to the model, and later spans repeat it.
  if (own !== undefined) intake.noteDiagnostic(own);
  if (thrown !== undefined || output !== returned) intake.withhold('input', returned);
  return {
    call: {
      fields: input === undefined ? { ...fields, evidence: fields.evidence.slice(1) } : fields,
      id: attributes.label('gen_ai.tool.call.id', 'tool_call.id', 'ai.toolCall.id', 'call_id'),
      digest: input === undefined ? undefined : call.digest,
      isMcp: attributes.label('mcp.method.name') !== undefined,
      isAnswer: action.does === 'answer' || /^(?:final_result|exit_loop|done)$/.test(tool),
    },
    outcome: {
      status,
      error: status === 'failed' ? (outcome.error ?? {}) : undefined,
      errors: errors ?? (status === 'failed' ? [] : undefined),
      exitCode,
    },
  };
}

/** For a tool's error that is known only after its span was read. */
export function shownErrors(message = '', does?: Call['does']): RecognisedError[] {
  const own = ownWords(message, does);
  return own ? [{ message: own }] : recognise(message).errors;
}

/** The first line of an exception that the tool raised itself, and that no recogniser knows better. */
function ownWords(message: string, does: Call['does'] | undefined): string | undefined {
  const isOutput =
    does === 'run' || exitCodeIn(message) !== undefined || recognise(message).errors.length > 0;
  const first = /^.+/.exec(message)?.[0] ?? '';
  return isOutput || DATA.test(first) ? undefined : first || undefined;
}

function fieldsOf(attributes: Attributes): object | undefined {
  const fields = Object.entries(INPUT_FIELDS).map(([field, key]) => [field, attributes.take(key)] as const);
  const given = fields.filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** A framework, an MCP client and its server may each record one call, one inside the other. */
export function isSameCall(outer: SpanCall, inner: SpanCall): boolean {
  if (outer.id !== undefined && inner.id !== undefined && !inner.isMcp) return outer.id === inner.id;
  const [outerName, innerName] = [outer.fields.name, inner.fields.name];
  return inner.isMcp ? outerName.endsWith(innerName) : outerName === innerName;
}
