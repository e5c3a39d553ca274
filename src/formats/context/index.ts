import type { Format } from '../format.ts';

export const context: Format = {
  name: 'context',
  recognises: () => false,
  recognisesRemnant: () => false,
  createReducer: () => ({ push() {}, finish: () => ({ runs: [], findings: [] }) }),
};
