import { stringOf } from '../../conversation/parts.ts';
import { isObject } from '../../input/json.ts';
import { adapted } from '../adapter.ts';
import type { Format } from '../format.ts';
import { streamed } from '../stream.ts';
import { CodexExec } from './exec.ts';
import { isBareHeader, RolloutAdapter } from './rollouts.ts';

const LINE_TYPES = new Set<unknown>(['session_meta', 'response_item', 'event_msg', 'turn_context']);
const TORN_START = /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"session_meta"/;
const ROLLOUT_FILE = /(?:^|\/)rollout-\d{4}-[^/]+\.jsonl$/;

export const codex: Format = {
  name: 'codex',
  recognises: (record) => (LINE_TYPES.has(record.type) && isObject(record.payload)) || isBareHeader(record),
  continues: (record) => typeof record.type === 'string' || 'record_type' in record,
  recognisesRemnant: (text, path) => TORN_START.test(text) || ROLLOUT_FILE.test(path),
  ...adapted((conversations) => new RolloutAdapter(conversations)),
};

export const codexExec: Format = {
  name: 'codex-exec',
  recognises: ({ type, thread_id: threadId, item }) =>
    type === 'thread.started'
      ? threadId !== undefined
      : /^item\.\w+$/.test(stringOf(type) ?? '') && isObject(item),
  continues: (record) =>
    /^(?:thread|turn|item)\./.test(stringOf(record.type) ?? '') ||
    (record.type === 'error' && 'message' in record),
  recognisesRemnant: (text) => /^\{\s*"type":\s*"thread\.started"/.test(text),
  ...streamed({
    producer: 'Codex CLI',
    sessionField: 'thread_id',
    readerFor: (thread, conversations) => new CodexExec(thread, conversations),
  }),
};
