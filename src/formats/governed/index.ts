import { isObject } from '../../input/json.ts';
import type { Format } from '../format.ts';
import { GovernedReducer } from './reducer.ts';

const EVENT_FILE = /(?:^|\/)\d{4}-\d\d-\d\d_\d{13}_[^/]+\.json$/;
const TORN_EVENT = /^\{\s*"name"\s*:\s*"[^"]*"\s*,\s*"envelope"/;

export const governed: Format = {
  name: 'governed',
  // By shape: an unrelated product has events of the same names.
  recognises: (record) =>
    'name' in record &&
    isObject(record.envelope) &&
    ('timestampMs' in record.envelope || 'payload' in record),
  recognisesRemnant: (text, path) => TORN_EVENT.test(text) || EVENT_FILE.test(path),
  createReducer: (intake) => new GovernedReducer(intake),
};
