import { isObject } from '../../input/json.ts';
import { adapted } from '../adapter.ts';
import type { Format } from '../format.ts';
import { streamed } from '../stream.ts';
import { readExport } from './export.ts';
import { OpencodeRun } from './run.ts';

const TORN_EVENT = /^\{\s*"type":\s*"\w+",\s*"timestamp":\s*\d+,\s*"sessionID"/;
const TORN_EXPORT = /^\{\s*"info":\s*\{\s*"id":\s*"ses_/;

export const opencodeRun: Format = {
  name: 'opencode-run',
  recognises: ({ type, sessionID, part, error }) =>
    typeof type === 'string' && typeof sessionID === 'string' && isObject(part ?? error),
  recognisesRemnant: (text) => TORN_EVENT.test(text),
  ...streamed({
    producer: 'opencode',
    sessionField: 'sessionID',
    readerFor: (thread) => new OpencodeRun(thread),
  }),
};

export const opencodeExport: Format = {
  name: 'opencode-export',
  recognises: ({ info, messages }) =>
    isObject(info) && typeof info.id === 'string' && info.id.startsWith('ses') && messages !== undefined,
  recognisesRemnant: (text) => TORN_EXPORT.test(text),
  ...adapted((conversations) => ({
    push: (record, log, line) => readExport(conversations, record, log, line),
  })),
};
