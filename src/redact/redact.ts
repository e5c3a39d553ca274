import type { DraftReport, DraftRun } from '../model/draft.ts';
import type { Evidence } from '../model/evidence.ts';
import { verdictOf } from '../model/outcome.ts';
import type { Diagnosis, Report, ReportData, Run } from '../model/report.ts';
import { cleanText } from './clean.ts';
import { headlineOf } from './excerpt.ts';
import { maskInstructions, studyInstructions } from './instructions.ts';
import { Intake } from './intake.ts';
import { Masker } from './masker.ts';
import { ReportStrings } from './report-strings.ts';
import { shapeOfText } from './shape.ts';
import { countWithheld } from './tally.ts';
import { mapStrings, roleInRun, roleInSource } from './walk.ts';

export interface RedactOptions {
  includeContent?: boolean;
  omitMessages?: boolean;
  /** Further text to mask. */
  redact?: readonly string[];
}

/** The only maker of a `Report`: masks, cuts and numbers every string of the draft. */
export function redactReport(draft: DraftReport, intake: Intake, options: RedactOptions): Report {
  const { includeContent = false, omitMessages = false } = options;
  const drafts = draft.runs.map((run) => ({
    prompts: run.prompts,
    run: withoutHeadline(withoutDraftFields(omitMessages ? withOmissionsNoted(run) : run)),
  }));

  const masker = new Masker(options.redact);
  const strings = new ReportStrings(masker);
  strings.study(draft.sources, roleInSource);
  const mayChange = new Set<DraftRun>();
  for (const { run, prompts } of drafts) {
    if (strings.study(run, roleInRun)) mayChange.add(run);
    if (prompts) for (const prompt of new Set(prompts)) masker.study(cleanText(prompt));
  }
  const { baseline, untracedPasses } = draft;
  const beside = { ...(baseline && { baseline }), ...(untracedPasses && { untracedPasses }) };
  strings.study(beside, roleInRun);
  if (draft.instructions) studyInstructions(draft.instructions, masker);
  for (const secret of intake.secrets) masker.known.addSecret(secret, 'secret');
  for (const [id, hash] of intake.identities) masker.known.addIdentity(id, hash);
  // Nothing records which runs hold a string, so one that proves notable this late sends all through.
  if (strings.findKnownValues()) for (const { run } of drafts) mayChange.add(run);

  const sources = mapStrings(draft.sources, roleInSource, strings.redactor({}));
  const runs = drafts.map(({ run, prompts }) =>
    withHeadline(
      mayChange.has(run) ? mapStrings(run, roleInRun, strings.redactor({ prompts, omitMessages })) : run,
    ),
  );
  const maskedBeside = mapStrings(beside, roleInRun, strings.redactor({ omitMessages }));
  const instructions =
    draft.instructions && maskInstructions(draft.instructions, masker, (text) => strings.markers.add(text));
  const report: ReportData = {
    reportVersion: 1,
    ...verdictOf(runs, sources),
    redaction: {
      contentIncluded: includeContent,
      messagesOmitted: omitMessages,
      masked: strings.markers.counts(),
      withheld: countWithheld(runs, instructions),
    },
    sources,
    runs,
    ...(instructions && { instructions }),
    ...maskedBeside,
  };
  return report as Report;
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

function withoutDraftFields(run: DraftRun): DraftRun {
  if (!('prompts' in run || 'log' in run)) return run;
  const { prompts, log, ...rest } = run;
  return rest;
}

/** A stored headline quotes a message that may now be omitted or masked further, so it is built anew. */
function withoutHeadline(run: DraftRun): DraftRun {
  if (!run.diagnosis) return run;
  const { headline: _, ...diagnosis } = run.diagnosis as Diagnosis;
  return { ...run, diagnosis };
}

function withHeadline(run: DraftRun): Run {
  if (!run.diagnosis) return run as Run;
  const { finding, message } = run.diagnosis;
  return { ...run, diagnosis: { headline: headlineOf(finding, message), ...run.diagnosis } };
}

/** The messages themselves stay until their secrets are learned. */
function withOmissionsNoted(run: DraftRun): DraftRun {
  return { ...withMessagesNoted(run), steps: run.steps.map(withMessagesNoted) };
}

function withMessagesNoted<T extends { evidence: Evidence[] }>(owner: T): T {
  if (!owner.evidence.some((item) => item.type === 'error')) return owner;
  const evidence = owner.evidence.flatMap((item): Evidence[] =>
    item.type === 'error' && item.message !== undefined
      ? [item, { type: 'withheld', title: 'Error text', kind: 'message', shape: shapeOfText(item.message) }]
      : [item],
  );
  return { ...owner, evidence };
}
