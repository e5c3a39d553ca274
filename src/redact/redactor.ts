import type { DraftReport, DraftRun } from '../model/draft.ts';
import type { Evidence } from '../model/evidence.ts';
import { verdictOf } from '../report/outcome.ts';
import type { Diagnosis, Report, ReportData, Run } from '../model/report.ts';
import { wordedRun } from '../output/wording/runs.ts';
import { wordedStep } from '../output/wording/steps.ts';
import { cleanText } from './clean.ts';
import { headlineOf } from './excerpt.ts';
import { Holders } from './holders.ts';
import { maskInstructions, studyInstructions } from './instructions.ts';
import type { Intake } from './intake.ts';
import type { MarkerBook } from './marker-book.ts';
import { Masker } from './masker.ts';
import type { QuoteFinder } from './quotes/finder.ts';
import type { RedactOptions } from './redact.ts';
import { ReportStrings } from './report-strings.ts';
import { shapeOfText } from './shape.ts';
import type { MarkerTally, WithheldTally } from './tally.ts';
import { forEachString, mapStrings, roleInRun, roleInSource } from './walk.ts';

export type Beside = Pick<ReportData, 'baseline' | 'untracedPasses'>;

export interface RedactedParts extends Pick<ReportData, 'sources' | 'runs' | 'instructions'> {
  beside: Beside;
}

/** Redacts a draft, or its parts one after another. What it learns from a part holds for the later ones. */
export class Redactor {
  readonly masker: Masker;
  readonly strings: ReportStrings;
  #secretsTaken = 0;
  #identitiesTaken = 0;

  constructor(
    readonly intake: Intake,
    readonly options: RedactOptions,
    markers?: MarkerBook,
  ) {
    this.masker = new Masker(options.redact, markers);
    this.strings = new ReportStrings(this.masker);
  }

  /** `quotesOf` is also given the run's messages, which are all that its finder will be asked about. */
  redact(
    draft: DraftReport,
    quotesOf: (run: DraftRun, messages: string[]) => QuoteFinder | undefined,
  ): RedactedParts {
    const { masker, strings } = this;
    const { omitMessages } = this.options;
    const drafts = draft.runs.map((given) => ({
      given,
      messages: [] as string[],
      run: withoutHeadline(withoutDraftFields(omitMessages ? withOmissionsNoted(given) : given)),
    }));

    forEachString(draft.sources, roleInSource, (text, role) => strings.study(text, role));
    let messagesOfRun: string[] = [];
    const holders = new Holders(roleInRun, (text, role) => {
      if (role === 'message') messagesOfRun.push(text);
      return strings.study(text, role);
    });
    for (const { run, given, messages } of drafts) {
      messagesOfRun = messages;
      holders.search(run);
      if (given.prompts) for (const prompt of new Set(given.prompts)) masker.study(cleanText(prompt));
    }
    const beside = besideOf(draft);
    forEachString(beside, roleInRun, (text, role) => strings.study(text, role));
    if (draft.instructions) studyInstructions(draft.instructions, masker);
    this.#takeFromIntake();
    // Nothing records which parts hold a string, so one that proves notable this late sends all through.
    const mayChange = strings.findKnownValues() ? undefined : holders.mayHold;

    return {
      sources: mapStrings(draft.sources, roleInSource, strings.redactor({})),
      runs: drafts.map(({ run, given, messages }) => {
        if (mayChange?.(run, 0) === false) return withHeadline(run);
        const visit = strings.redactor({ quotesOf: () => quotesOf(given, messages), omitMessages });
        return withHeadline(mapStrings(run, roleInRun, visit, mayChange));
      }),
      beside: mapStrings(beside, roleInRun, strings.redactor({ omitMessages })),
      instructions:
        draft.instructions &&
        maskInstructions(draft.instructions, masker, (text) => strings.markers.add(text)),
    };
  }

  #takeFromIntake(): void {
    const { secrets, identities } = this.intake;
    const { known } = this.masker;
    if (secrets.size > this.#secretsTaken)
      for (const secret of [...secrets].slice(this.#secretsTaken)) known.addSecret(secret, 'secret');
    if (identities.size > this.#identitiesTaken)
      for (const id of [...identities.keys()].slice(this.#identitiesTaken))
        known.addIdentity(id, identities.get(id)!);
    this.#secretsTaken = secrets.size;
    this.#identitiesTaken = identities.size;
  }
}

export function besideOf({ baseline, untracedPasses }: DraftReport): Beside {
  return { ...(baseline && { baseline }), ...(untracedPasses && { untracedPasses }) };
}

/** The only maker of a `Report`. */
export function assemble(
  { sources, runs, instructions, beside }: RedactedParts,
  { includeContent = false, omitMessages = false }: RedactOptions,
  markers: MarkerTally,
  withheld: WithheldTally,
): Report {
  const report: ReportData = {
    reportVersion: 1,
    ...verdictOf(runs, sources),
    redaction: {
      contentIncluded: includeContent,
      messagesOmitted: omitMessages,
      masked: markers.counts(),
      withheld: withheld.counts(instructions),
    },
    sources,
    runs,
    ...(instructions && { instructions }),
    ...beside,
  };
  return report as Report;
}

function withoutDraftFields(run: DraftRun): DraftRun {
  if (!('prompts' in run || 'withheld' in run || 'log' in run)) return run;
  const { prompts, withheld, log, ...rest } = run;
  return rest;
}

/** A stored headline quotes a message that may now be omitted or masked further, so it is built anew. */
function withoutHeadline(run: DraftRun): DraftRun {
  if (!run.diagnosis) return run;
  const { headline: _, ...diagnosis } = run.diagnosis as Diagnosis;
  return { ...run, diagnosis };
}

function withHeadline(masked: DraftRun): Run {
  const run = wordedRun({ ...masked, steps: masked.steps.map(wordedStep) });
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
