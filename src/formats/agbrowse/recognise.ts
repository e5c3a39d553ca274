import { isObject, type JsonObject } from '../../input/json.ts';

export type RecordKind =
  'trace' | 'store' | 'eval' | 'timeline' | 'result' | 'error' | 'snapshot' | 'watchEvent' | 'mcp';

export const TIMELINE_VERSION = /^action-timeline-v(\d+)$/;

const VENDORS = new Set<unknown>(['chatgpt', 'gemini', 'grok']);
const MCP_METHOD = /^(?:tools|resources|prompts|notifications)\//;

const REMNANT_OPENINGS = [
  /^\{\s*"snapshotId":\s*"[\w-]+",\s*"provider":/,
  /^\{\s*"traceV/,
  /^\{\s*"version":\s*\d+,\s*"sessions":/,
  /^\{\s*"schemaVersion":\s*"action-timeline-/,
  /^\{\s*"ok":\s*\w+,\s*"status":\s*"\w+",\s*"schemaVersion":\s*\d+,\s*"runId":/,
  /^\{\s*"ok":\s*\w+,\s*"vendor":\s*"(?:chatgpt|gemini|grok)"/,
  /^\{\s*"ok":\s*false,\s*"status":\s*"error",\s*"error":\s*\{\s*"name":\s*"WebAi/,
];
const OWN_FILE_NAME = /(?:^|\/)(?:[0-9a-f]{16}\.jsonl|web-ai-sessions\.json)$/;

/** Most of these have no version field, so each needs enough marks that no project file has them by chance. */
export function kindOf(record: JsonObject): RecordKind | undefined {
  if ('traceVersion' in record) return 'trace';
  if (isJsonRpc(record)) return isMcpMessage(record) ? 'mcp' : undefined;
  if (typeof record.schemaVersion === 'string' && TIMELINE_VERSION.test(record.schemaVersion))
    return 'timeline';
  if (isStore(record)) return 'store';
  if (isEvalResult(record)) return 'eval';
  if ('snapshotId' in record && 'refs' in record) return 'snapshot';
  if (typeof record.type === 'string' && record.type.startsWith('watch.') && 'sessionId' in record)
    return 'watchEvent';
  if (record.ok === false && isEnvelope(record.error)) return 'error';
  return isCommandResult(record) ? 'result' : undefined;
}

/** An error or an empty result could belong to any JSON-RPC program. */
export function isJsonRpc(record: JsonObject): boolean {
  return record.jsonrpc === '2.0';
}

export function isRemnant(text: string, path: string): boolean {
  return OWN_FILE_NAME.test(path) || REMNANT_OPENINGS.some((opening) => opening.test(text));
}

function isStore(record: JsonObject): boolean {
  const { version, sessions } = record;
  if (typeof version !== 'number' || !Array.isArray(sessions)) return false;
  if (sessions.length === 0) return Object.keys(record).length === 2;
  return sessions.some((session) => isObject(session) && 'sessionId' in session && 'vendor' in session);
}

function isEvalResult(record: JsonObject): boolean {
  if (typeof record.schemaVersion !== 'number' || !('runId' in record) || !('results' in record))
    return false;
  const { results } = record;
  return (
    'regressions' in record ||
    (Array.isArray(results) && results.some((result) => isObject(result) && 'probes' in result))
  );
}

function isEnvelope(error: unknown): boolean {
  if (!isObject(error)) return false;
  return (
    (typeof error.name === 'string' && error.name.startsWith('WebAi')) ||
    ('errorCode' in error && 'stage' in error && 'retryHint' in error)
  );
}

function isCommandResult(record: JsonObject): boolean {
  if (!('ok' in record && 'status' in record)) return false;
  if (VENDORS.has(record.vendor)) return true;
  return 'sessionId' in record && ('final' in record || ('vendor' in record && 'warnings' in record));
}

function isMcpMessage({ method, params, result }: JsonObject): boolean {
  if (method === 'initialize') return isObject(params) && 'protocolVersion' in params;
  if (typeof method === 'string') return MCP_METHOD.test(method);
  if (!isObject(result)) return false;
  return (
    ('protocolVersion' in result && 'serverInfo' in result) ||
    'structuredContent' in result ||
    Array.isArray(result.content) ||
    Array.isArray(result.tools)
  );
}
