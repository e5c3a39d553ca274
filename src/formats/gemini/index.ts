import { isObject, type JsonObject } from '../../input/json.ts';
import { adapted } from '../adapter.ts';
import type { Format } from '../format.ts';
import { streamed } from '../stream.ts';
import { ChatAdapter } from './chat.ts';
import { subagentChatsOf } from './find-session.ts';
import { GeminiStream } from './stream.ts';

const TORN_STREAM = /^\{\s*(?:"type":\s*"init",\s*"timestamp"|"session_id":\s*"[^"]*",\s*"response")/;
const TORN_CHAT = /^\{\s*"sessionId":\s*"[^"]*",\s*"projectHash"/;

export const geminiStream: Format = {
  name: 'gemini-stream',
  recognises: (record) => ('type' in record ? isEvent(record) : isSummary(record)),
  continues: ({ type, timestamp }) =>
    typeof timestamp === 'string' && (type === 'message' || type === 'error'),
  recognisesRemnant: (text) => TORN_STREAM.test(text),
  ...streamed({
    producer: 'Gemini CLI',
    sessionField: 'session_id',
    readerFor: (thread, conversations) => new GeminiStream(thread, conversations),
  }),
};

export const geminiChat: Format = {
  name: 'gemini-chat',
  recognises: (record) =>
    ('sessionId' in record && 'projectHash' in record) || (record.type === 'gemini' && 'id' in record),
  continues: (record) => ('id' in record && 'type' in record) || Object.keys(record)[0]?.[0] === '$',
  recognisesRemnant: (text) => TORN_CHAT.test(text),
  companionsOf: subagentChatsOf,
  ...adapted((conversations) => new ChatAdapter(conversations)),
};

function isEvent(record: JsonObject): boolean {
  const { type, timestamp } = record;
  if (typeof timestamp !== 'string') return false;
  if (type === 'init') return 'session_id' in record && 'model' in record;
  if (type === 'result') return 'status' in record && isObject(record.stats);
  return (type === 'tool_use' || type === 'tool_result') && 'tool_id' in record;
}

function isSummary({ stats, error, session_id: sessionId, ...others }: JsonObject): boolean {
  if (isObject(stats)) return isObject(stats.models) && isObject(stats.tools);
  return sessionId !== undefined && isObject(error) && 'code' in error && Object.keys(others).length === 0;
}
