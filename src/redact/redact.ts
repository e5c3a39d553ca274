import type { DraftReport } from '../model/draft.ts';
import type { Report } from '../model/report.ts';
import { cleanText } from './clean.ts';
import { withHashedPaths } from './hashed-paths.ts';
import { Intake } from './intake.ts';
import { Masker } from './masker.ts';
import { QuoteFinder } from './quotes/finder.ts';
import { assemble, Redactor } from './redactor.ts';
import { WithheldTally } from './tally.ts';

export interface RedactOptions {
  includeContent?: boolean;
  omitMessages?: boolean;
  /** Further text to mask. */
  redact?: readonly string[];
}

/** Masks, cuts and numbers every string of the draft. */
export function redactReport(draft: DraftReport, intake: Intake, options: RedactOptions): Report {
  const redactor = new Redactor(intake, options);
  // The part of a path that is hashed can name the user, who is then masked elsewhere too.
  for (const path of intake.hashedPaths.keys()) redactor.masker.study(cleanText(path));
  const parts = redactor.redact(
    withHashedPaths(draft, intake.hashedPaths),
    ({ prompts }, messages) => prompts && new QuoteFinder(prompts, messages),
  );
  const withheld = new WithheldTally();
  for (const run of parts.runs) {
    withheld.add(run.evidence);
    for (const step of run.steps) withheld.add(step.evidence);
  }
  return assemble(parts, options, redactor.strings.markers, withheld);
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
