import type { Format } from '../format.ts';

export const agbrowse: Format = {
  name: 'agbrowse',
  recognises: () => false,
  recognisesRemnant: () => false,
  createReducer: () => ({ push() {}, finish: () => ({ runs: [], findings: [] }) }),
};
