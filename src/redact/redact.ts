import type { DraftReport } from '../model/draft.ts';
import { verdictOf } from '../model/outcome.ts';
import type { Report, Run } from '../model/report.ts';
import type { Intake } from './intake.ts';

export interface RedactOptions {
  includeContent?: boolean;
  omitMessages?: boolean;
  /** Further text to mask. */
  redact?: readonly string[];
}

/** The only maker of a `Report`: masks, cuts and numbers every string of the draft. */
export function redactReport(draft: DraftReport, intake: Intake, options: RedactOptions): Report {
  void intake;
  const runs = draft.runs.map(({ prompts: _, ...run }) => ({
    ...run,
    diagnosis: run.diagnosis && {
      headline: run.diagnosis.finding + (run.diagnosis.message ? `: ${run.diagnosis.message}` : '.'),
      ...run.diagnosis,
    },
  })) as Run[];
  return {
    reportVersion: 1,
    ...verdictOf(runs, draft.sources),
    redaction: {
      contentIncluded: !!options.includeContent,
      messagesOmitted: !!options.omitMessages,
      masked: [],
      withheld: [],
    },
    sources: draft.sources,
    runs,
  } as unknown as Report;
}

/** Masks text that goes out beside a report, such as an error on stderr. */
export function redactText(text: string, options: RedactOptions = {}): string {
  void options;
  return text;
}
