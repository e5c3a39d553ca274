import type { DraftReport } from '../model/draft.ts';
import type { Report } from '../model/report.ts';
import { REPORT } from '../report/roles.ts';
import { cleanText } from './clean.ts';
import { Intake } from './intake.ts';
import type { MarkerBook } from './marker-book.ts';
import { Masker } from './masker.ts';
import { frameOf, Redactor } from './redactor.ts';
import { markersOf } from './tally.ts';

export interface RedactOptions {
  includeContent?: boolean;
  omitMessages?: boolean;
  /** Further text to mask. */
  redact?: readonly string[];
}

/** Masks, cuts and numbers every string of the draft. */
export function redactReport(
  draft: DraftReport,
  intake: Intake,
  options: RedactOptions,
  markers?: MarkerBook,
): Report {
  const redactor = new Redactor(intake, options, markers);
  const quotes = draft.runs.map((run) => redactor.studyRun(run));
  redactor.studyFrame(frameOf(draft));
  const runs = draft.runs.map((run, index) => {
    quotes[index]!.search(run);
    return redactor.wordRun(redactor.maskRun(run, quotes[index]!));
  });
  const frame = redactor.maskFrame(frameOf(draft));
  return redactor.assemble(frame, runs, markersOf({ ...frame, runs }, REPORT));
}

/** Another report from parts of one, with its own verdict and counts. Whatever is new in it is masked too. */
export function deriveReport(report: Report, changes: Partial<DraftReport>): Report {
  const { contentIncluded, messagesOmitted } = report.redaction;
  return redactReport({ ...report, ...changes }, new Intake({}), {
    includeContent: contentIncluded,
    omitMessages: messagesOmitted,
  });
}

/** Masks text that goes out beside a report, such as an error on stderr. */
export function redactText(text: string, options: RedactOptions = {}): string {
  const masker = new Masker(options.redact);
  const cleaned = cleanText(text);
  masker.study(cleaned);
  return masker.redact(cleaned, (masked) => masked);
}
