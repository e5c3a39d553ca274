import type { Diagnostic } from '../model/snapshot.ts';

/** The status class that gives a diagnostic its colour and icon. */
export const SEVERITY_LOOKS: Record<Diagnostic['severity'], string> = {
  error: 'failed',
  warning: 'flagged',
  note: 'skipped',
};
