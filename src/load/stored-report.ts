import type { JsonObject } from '../input/json.ts';
import { UnusableFileError } from '../input/unusable.ts';
import { validatorFor } from '../input/validation.ts';
import { describeViolation } from '../input/validator.ts';
import type { ReportData } from '../model/report.ts';
import { refuseNewerVersion } from './report-version.ts';

/** Validation also strips any field that the schema does not list, so nothing unknown is passed on. */
export function openStoredReport(document: JsonObject): ReportData {
  refuseNewerVersion(document.reportVersion);
  const check = { unknownFields: 0, validate: validatorFor('report') };
  if (!check.validate(document)) {
    throw new UnusableFileError(
      `it is not a valid report, as ${describeViolation(check.validate)}; get the file again, or name its traces`,
    );
  }
  return document;
}
