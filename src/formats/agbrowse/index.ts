import type { Format } from '../format.ts';
import { isJsonRpc, isRemnant, kindOf } from './recognise.ts';
import { AgbrowseReducer } from './reducer.ts';

export const agbrowse: Format = {
  name: 'agbrowse',
  recognises: (record) => kindOf(record) !== undefined,
  continues: isJsonRpc,
  recognisesRemnant: isRemnant,
  progressLine: /^\[(?:poll|agbrowse|web-ai[\w -]*)\]/,
  createReducer: (intake) => new AgbrowseReducer(intake),
};
