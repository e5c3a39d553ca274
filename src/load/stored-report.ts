import type { JsonObject } from '../input/json.ts';
import { describeViolation, validatorFor } from '../input/validation.ts';
import { InputError } from '../model/error.ts';
import type { ReportData } from '../model/report.ts';

/** Validation also strips any field that the schema does not list, so nothing unknown is passed on. */
export function openStoredReport(document: JsonObject, name: string): ReportData {
  const { reportVersion } = document;
  if (typeof reportVersion === 'number' && reportVersion > 1) {
    throw new InputError(
      `Cannot read ${name}: it is a version ${reportVersion} report, newer than this release reads; upgrade render-trace-report.`,
    );
  }
  const validate = validatorFor<ReportData>('report');
  if (!validate.call({ unknownFields: 0 }, document)) {
    throw new InputError(`Cannot read ${name}: it is not a valid report, as ${describeViolation(validate)}.`);
  }
  return document as unknown as ReportData;
}
