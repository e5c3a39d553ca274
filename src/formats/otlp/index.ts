import { isObject, type JsonObject } from '../../input/json.ts';
import type { Format } from '../format.ts';
import { lookalikeOf } from './lookalikes.ts';
import { exportIn, OTHER_SIGNALS } from './records.ts';
import { OtlpReducer } from './reducer.ts';

const TORN_EXPORT =
  /^[[\s]*\{\s*"(?:(?:(?:trace|result)"\s*:\s*\{\s*")?resourceSpans"|batches"\s*:\s*\[\s*\{\s*"resource")/;

/** In protobuf: field 1 and its length, then field 1 or 2. The Collector puts four bytes of length before it. */
// eslint-disable-next-line no-control-regex
const REQUEST = /^(?:[\0-\x07][^]{3})?\n[\x80-\xff]{0,4}[\x01-\x7f][\n\x12]/;
/** Field 2, which every request has and no text does. */
const FIELD_2 = 0x12;

export const otlp: Format = {
  name: 'otlp',
  recognises: (record) =>
    'resourceSpans' in exportIn(record) ||
    isTempoExport(record) ||
    OTHER_SIGNALS.some((signal) => signal in record) ||
    lookalikeOf(record) !== undefined,
  // Protobuf's JSON leaves out an empty list, so an export of no spans is `{}`.
  continues: (record) => Object.keys(record).length === 0,
  recognisesRemnant: (text) => TORN_EXPORT.test(text),
  otherFiles: {
    claims: (_, opening) => REQUEST.test(opening.toString('latin1', 0, 16)) && opening.includes(FIELD_2),
    decode: async (bytes, source) => (await import('./protobuf.ts')).exportsIn(bytes, source),
  },
  createReducer: (intake) => new OtlpReducer(intake),
};

/** `batches` alone is too common a name to claim a file by. */
function isTempoExport({ batches }: JsonObject): boolean {
  return (
    Array.isArray(batches) &&
    batches.some(
      (batch) => isObject(batch) && ('scopeSpans' in batch || 'instrumentationLibrarySpans' in batch),
    )
  );
}
