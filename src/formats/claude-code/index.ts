import { adapted } from '../adapter.ts';
import type { Format } from '../format.ts';
import { isSubagentMetaFile, subagentFilesOf, subagentFoldersOf } from './companions.ts';
import { isSessionRecord, isSubagentMeta } from './recognise.ts';
import { SessionAdapter } from './sessions.ts';

const TORN_RECORD = /^\{\s*"parentUuid"\s*:/;

export const claudeCode: Format = {
  name: 'claude-code',
  recognises: (record) => isSessionRecord(record) || isSubagentMeta(record),
  continues: (record) => typeof record.type === 'string',
  recognisesRemnant: (text, path) => TORN_RECORD.test(text) || isSubagentMetaFile(path),
  ownsName: isSubagentMetaFile,
  companionsOf: subagentFilesOf,
  companionFoldersOf: subagentFoldersOf,
  ...adapted((conversations) => new SessionAdapter(conversations)),
};
