import { isObject, type JsonObject } from '../../input/json.ts';
import type { Format } from '../format.ts';
import { lookalikeOf } from './lookalikes.ts';
import { exportIn, OTHER_SIGNALS } from './records.ts';
import { OtlpReducer } from './reducer.ts';

const TORN_EXPORT =
  /^[[\s]*\{\s*"(?:(?:(?:trace|result)"\s*:\s*\{\s*")?resourceSpans"|batches"\s*:\s*\[\s*\{\s*"resource")/;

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
