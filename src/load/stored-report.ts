import type { JsonObject } from '../input/json.ts';
import { UnusableFileError } from '../input/unusable.ts';
import { describeViolation, validatorFor } from '../input/validation.ts';
import type { ReportData } from '../model/report.ts';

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

export function refuseNewerVersion(reportVersion: unknown): void {
  if (typeof reportVersion === 'number' && reportVersion > 1) {
    throw new UnusableFileError(
      `it is a version ${reportVersion} report, newer than this release reads; upgrade render-trace-report`,
    );
  }
}
