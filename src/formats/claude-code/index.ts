import type { Format } from '../format.ts';
import { isSubagentMetaFile, subagentFilesOf, subagentFoldersOf } from './companions.ts';
import { isSessionRecord, isStreamOutput, isSubagentMeta } from './recognise.ts';
import { ClaudeCodeReducer } from './reducer.ts';

const TORN_RECORD = /^\{\s*"parentUuid"\s*:/;

export const claudeCode: Format = {
  name: 'claude-code',
  recognises: (record) => isSessionRecord(record) || isSubagentMeta(record) || isStreamOutput(record),
  continues: (record) => typeof record.type === 'string',
  recognisesRemnant: (text, path) => TORN_RECORD.test(text) || isSubagentMetaFile(path),
  ownsName: isSubagentMetaFile,
  companionsOf: subagentFilesOf,
  companionFoldersOf: subagentFoldersOf,
  createReducer: (intake) => new ClaudeCodeReducer(intake),
};
