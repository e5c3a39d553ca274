import type { DraftReport } from '../model/draft.ts';
import type { Report } from '../model/report.ts';
import type { Intake } from './intake.ts';
import { redactReport, type RedactOptions } from './redact.ts';

/** Redacts one draft after another, as an input grows. */
export class LiveRedactor {
  update(draft: DraftReport, intake: Intake, options: RedactOptions): Report {
    return redactReport(draft, intake, options);
  }
}
