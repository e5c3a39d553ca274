import { UUID } from '../../conversation/words.ts';
import type { JsonObject } from '../../input/json.ts';

/** These repeat the conversation or hold the program's own state, so nothing is taken from them. */
export const BOOKKEEPING = new Set<unknown>(
  `queue-operation last-prompt ai-title custom-title file-history-snapshot permission-mode mode progress summary
   call-started tools-used atis-latch cost-state api-request api-request-route api-request-shape
   api-request-blob`.split(/\s+/),
);

/** They lie among a session's logs, and hold nothing that those do not. */
export const SIDE_FILE = /(?:^|\/)(?:subagents\/workflows\/[^/]+\/journal|model-calls\/[^/]+)\.jsonl$/;

export function isSessionRecord(record: JsonObject): boolean {
  const { type, sessionId } = record;
  if (typeof type !== 'string') return false;
  if ('uuid' in record && 'parentUuid' in record) return true;
  // A newer version may open its file with a type that is unknown here.
  if (typeof sessionId === 'string') return BOOKKEEPING.has(type) || UUID.test(sessionId);
  return type === 'file-history-snapshot' || (type === 'summary' && 'leafUuid' in record);
}

export function isSubagentMeta(record: JsonObject): boolean {
  return typeof record.agentType === 'string' && !('type' in record);
}

export function isStreamRecord(record: JsonObject): boolean {
  const { type } = record;
  if (typeof record.session_id !== 'string' || 'parentUuid' in record) return false;
  if (type === 'system' || type === 'result') return 'subtype' in record;
  return type === 'stream_event' || ((type === 'assistant' || type === 'user') && 'message' in record);
}
