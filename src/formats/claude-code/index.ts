import { adapted } from '../adapter.ts';
import type { Format } from '../format.ts';
import { streamed } from '../stream.ts';
import { isSubagentMetaFile, subagentFilesOf, subagentFoldersOf } from './companions.ts';
import { isSessionRecord, isStreamRecord, isSubagentMeta, SIDE_FILE } from './recognise.ts';
import { SessionAdapter } from './sessions.ts';
import { ClaudeStream } from './stream.ts';

const TORN_RECORD = /^\{\s*"parentUuid"\s*:/;
const TORN_STREAM = /^\{\s*(?:"type":\s*"(?:system|result)",\s*"subtype"|"duration_api_ms")/;

export const claudeCode: Format = {
  name: 'claude-code',
  recognises: (record, path) => SIDE_FILE.test(path) || isSessionRecord(record) || isSubagentMeta(record),
  continues: (record) => typeof record.type === 'string',
  recognisesRemnant: (text, path) => TORN_RECORD.test(text) || isSubagentMetaFile(path),
  ownsName: isSubagentMetaFile,
  companionsOf: subagentFilesOf,
  companionFoldersOf: subagentFoldersOf,
  ...adapted((conversations) => new SessionAdapter(conversations)),
};

export const claudeStream: Format = {
  name: 'claude-code-stream',
  recognises: isStreamRecord,
  continues: (record) => typeof record.type === 'string' && 'session_id' in record && 'uuid' in record,
  recognisesRemnant: (text) => TORN_STREAM.test(text),
  ...streamed({
    producer: 'Claude Code',
    sessionField: 'session_id',
    readerFor: (...given) => new ClaudeStream(...given),
  }),
};
