import type { Format } from '../format.ts';

export const governed: Format = {
  name: 'governed',
  recognises: () => false,
  recognisesRemnant: () => false,
  createReducer: () => ({ push() {}, finish: () => ({ runs: [], findings: [] }) }),
};
