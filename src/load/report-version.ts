import { UnusableFileError } from '../input/unusable.ts';

export function refuseNewerVersion(reportVersion: unknown): void {
  if (typeof reportVersion === 'number' && reportVersion > 1) {
    throw new UnusableFileError(
      `it is a version ${reportVersion} report, newer than this release reads; upgrade render-trace-report`,
    );
  }
}
