import type { Format } from '../format.ts';
import { ContextReducer } from './reducer.ts';

const TORN_RECORD = /"schema"\s*:\s*"context\.debug\.(?:event|replay|state)\./;

export const context: Format = {
  name: 'context',
  // What `debug status` and `debug export` print has a `protocol`. It is claimed so that naming it is no error.
  recognises: ({ schema, protocol }) => {
    const name = schema ?? protocol;
    return typeof name === 'string' && name.startsWith('context.debug.');
  },
  recognisesRemnant: (text) => TORN_RECORD.test(text),
  createReducer: (intake) => new ContextReducer(intake),
};
