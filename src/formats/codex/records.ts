/* The records of schemas/codex.schema.json, as far as they are read. */
import { isObject, type JsonObject } from '../../input/json.ts';
import { validatorFor } from '../../input/validation.ts';

export interface Line {
  type: string;
  timestamp?: string;
  ordinal?: number;
  payload?: unknown;
}

export interface SessionMeta {
  id: string;
  session_id?: string;
  parent_thread_id?: string;
  forked_from_id?: string;
  cli_version?: string;
  originator?: string;
  cwd?: string;
  git?: unknown;
  history_base?: unknown;
  subagent_history_start_ordinal?: unknown;
  instructions?: string;
  source?: string | { subagent?: string | { thread_spawn?: { parent_thread_id?: string } } };
}

/** `turn_context`, `world_state`, `compacted` and `token_usage_record`. */
export interface Context {
  model?: string;
  cwd?: string;
  approval_policy?: unknown;
  sandbox_policy?: unknown;
  user_instructions?: string;
  state?: { agents_md?: { text?: string } };
  message?: string;
  response_id?: string;
  usage?: TokenUsage;
}

export interface TokenUsage {
  input_tokens?: number;
  cached_input_tokens?: number;
  output_tokens?: number;
}

/** What the model saw or wrote. */
export interface Item {
  type: string;
  role?: string;
  content?: unknown;
  summary?: unknown;
  call_id?: string;
  name?: string;
  arguments?: unknown;
  input?: unknown;
  action?: unknown;
  status?: unknown;
  output?: unknown;
  internal_chat_message_metadata_passthrough?: { content_item_kinds?: unknown[] };
}

/** What an event or a completed item adds about a call. */
export interface CallDetail {
  status?: unknown;
  exit_code?: number;
  success?: boolean;
  result?: unknown;
  error?: unknown;
  kind?: unknown;
  agent_thread_id?: unknown;
  parsed_cmd?: { type?: string; path?: string }[];
}

/** What the screen showed. */
export interface Event extends CallDetail {
  type: string;
  turn_id?: string;
  call_id?: string;
  event_id?: string;
  message?: unknown;
  reason?: unknown;
  duration_ms?: number;
  num_turns?: number;
  last_agent_message?: unknown;
  error?: string | TurnError;
  codex_error_info?: unknown;
  info?: { total_token_usage?: TokenUsage; last_token_usage?: TokenUsage };
  item?: CallDetail & { type?: string; id?: string; content?: unknown };
}

export interface TurnError {
  message?: unknown;
  codex_error_info?: unknown;
}

export const is = {
  line: validatorFor<Line>('codex#line'),
  sessionMeta: validatorFor<SessionMeta>('codex#sessionMeta'),
  context: validatorFor<Context>('codex#context'),
  item: validatorFor<Item>('codex#item'),
  event: validatorFor<Event>('codex#event'),
};

/** The first line of the oldest layout, which has no envelope. */
export function isBareHeader(record: JsonObject): boolean {
  return 'instructions' in record && 'id' in record && 'timestamp' in record && !('type' in record);
}

/** A line of `codex exec --json`, which is not a rollout. */
export function isExecEvent(record: JsonObject): boolean {
  return (
    (record.type === 'thread.started' && 'thread_id' in record) ||
    (record.type === 'item.completed' && isObject(record.item))
  );
}

/** The texts of a string or of a list of parts. A part without text, such as an image, is empty. */
export function textsOf(parts: unknown): string[] {
  if (typeof parts === 'string') return [parts];
  if (!Array.isArray(parts)) return [];
  return parts.map((part) => (isObject(part) && typeof part.text === 'string' ? part.text : ''));
}

export function textOf(parts: unknown): string {
  return textsOf(parts).filter(Boolean).join('\n\n');
}

/** The name of an enum's variant, written as "name", `{ type: "name" }` or `{ name: details }`. */
export function variantOf(value: unknown): string | undefined {
  const name = isObject(value) ? (value.type ?? value.mode ?? Object.keys(value)[0]) : value;
  return typeof name === 'string' && /^[\w-]{1,60}$/.test(name) ? name : undefined;
}
