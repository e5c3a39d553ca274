import type { JsonObject } from '../input/json.ts';
import { UnusableFileError } from '../input/unusable.ts';
import { describeViolation, validatorFor } from '../input/validation.ts';
import type { ReportData } from '../model/report.ts';
import { refuseNewerVersion } from './report-version.ts';

/** Validation also strips any field that the schema does not list, so nothing unknown is passed on. */
export function openStoredReport(document: JsonObject): ReportData {
  refuseNewerVersion(document.reportVersion);
  const validate = validatorFor<ReportData>('report');
  if (!validate.call({ unknownFields: 0 }, document)) {
    throw new UnusableFileError(
      `it is not a valid report, as ${describeViolation(validate)}; get the file again, or name its traces`,
    );
  }
  return document as unknown as ReportData;
}
