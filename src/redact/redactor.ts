/* The pass: study every text, since a secret may be named after the text that quotes it; mask; word; count. */
import type { DraftReport, DraftRun } from '../model/draft.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Report, ReportData, Run, Step } from '../model/report.ts';
import { withFindings } from '../output/wording/findings.ts';
import { wordedRun } from '../output/wording/runs.ts';
import { wordedStep } from '../output/wording/steps.ts';
import { verdictOf } from '../report/outcome.ts';
import { REPORT, RUN, STEP, type Roles } from '../report/roles.ts';
import { forEachText, mapTexts } from '../report/walk.ts';
import { suiteOf } from '../suite/summary/grid.ts';
import { headlineOf, lineAfter } from './excerpt.ts';
import type { Intake } from './intake.ts';
import type { MarkerBook } from './marker-book.ts';
import type { Marker } from './marks.ts';
import type { RedactOptions } from './redact.ts';
import { ReportStrings } from './report-strings.ts';
import { RunQuotes } from './run-quotes.ts';
import { shapeOfText } from './shape.ts';
import { countMasked, countWithheld } from './tally.ts';

/** A run with a test is named after it. */
const TESTED_RUN: typeof RUN = { ...RUN, title: 'title' };

/** All of a report but its runs, and what is counted from the whole. */
export type Frame = Omit<DraftReport, 'runs'>;

/** What it learns holds for all that it masks later. */
export class Redactor {
  readonly strings: ReportStrings;
  #secretsTaken = 0;
  #identitiesTaken = 0;

  constructor(
    readonly intake: Intake,
    readonly options: RedactOptions,
    markers?: MarkerBook,
  ) {
    this.strings = new ReportStrings(options.redact, markers);
  }

  /** Adds to `quotes` the texts that may hold one. */
  studyRun(run: DraftRun, quotes = new RunQuotes()): RunQuotes {
    forEachText(withoutHeadline(run), rolesOf(run), (text, role) => {
      this.strings.study(text, role);
      quotes.add(text, role);
    });
    return quotes;
  }

  /** The last study before masking. It also takes what the intake has learned from withheld text. */
  studyFrame(frame: Frame): void {
    forEachText(frame, REPORT, this.strings.study);
    const { secrets, secretsInCut, identities } = this.intake;
    const { known } = this.strings.masker;
    for (const [secret, kind] of secretsInCut) known.addSecret(secret, kind);
    for (const secret of [...secrets].slice(this.#secretsTaken)) known.addSecret(secret, 'secret');
    for (const id of [...identities.keys()].slice(this.#identitiesTaken))
      known.addIdentity(id, identities.get(id)!);
    this.#secretsTaken = secrets.size;
    this.#identitiesTaken = identities.size;
  }

  maskFrame(frame: Frame): Frame {
    return mapTexts(frame, REPORT, this.strings.mask);
  }

  /** Masks a run, or one with only some of its steps, and words each step. */
  maskRun(draft: DraftRun, quotes: RunQuotes): DraftRun {
    const { omitMessages } = this.options;
    const shown = withoutHeadline(omitMessages ? withoutErrors(draft) : draft);
    const run = mapTexts(shown, rolesOf(draft), (text, role) =>
      omitMessages && role === 'message' ? undefined : this.strings.mask(text, role, quotes.in(text, role)),
    );
    const steps = run.steps.map((step) => this.#withWords(step, wordedStep, STEP));
    // Hits hold no text, and wording takes them away.
    return { ...run, steps, ...(draft.hits && { hits: draft.hits }) };
  }

  /** Takes the whole of a masked run. */
  wordRun(masked: DraftRun): Run {
    const run = this.#withWords(masked, (each) => withTraceInBrief(wordedRun(withFindings(each))), RUN);
    if (!run.diagnosis) return run as Run;
    const { finding, message } = run.diagnosis;
    return { ...run, diagnosis: { headline: headlineOf(finding, message), ...run.diagnosis } };
  }

  /** The only maker of a `Report`. `markers` are all that its parts hold. */
  assemble(
    { sources, instructions, baseline, untracedPasses, history }: Frame,
    runs: Run[],
    markers: Marker[],
  ): Report {
    const suite = suiteOf({ runs, sources, untracedPasses, history });
    const report: ReportData = {
      reportVersion: 1,
      ...verdictOf(runs, sources, !!untracedPasses?.length),
      redaction: {
        contentIncluded: this.options.includeContent ?? false,
        messagesOmitted: this.options.omitMessages ?? false,
        masked: countMasked(markers),
        withheld: countWithheld({ runs, instructions }),
      },
      sources,
      runs,
      ...(instructions && { instructions }),
      ...(baseline && { baseline }),
      ...(untracedPasses && { untracedPasses }),
      ...(suite && { suite }),
      ...(history && { history }),
    };
    return report as Report;
  }

  /** The new words are masked and cut as they will be in a stored report, which then comes back unchanged. */
  #withWords<T extends object>(masked: T, word: (masked: T) => T, roles: Partial<Record<keyof T, Roles>>): T {
    const worded = word(masked);
    if (worded === masked) return masked;
    for (const field in worded)
      if (worded[field] !== masked[field])
        worded[field] = mapTexts(worded[field], roles[field], this.strings.maskAgain);
    return worded;
  }
}

/** Picks by name, since a stored report that serves as a draft also holds its old verdict and counts. */
export function frameOf({ sources, instructions, baseline, untracedPasses, history }: DraftReport): Frame {
  return { sources, instructions, baseline, untracedPasses, history };
}

function rolesOf(run: DraftRun): typeof RUN {
  return run.test ? TESTED_RUN : RUN;
}

/** Beside a test's own message, that of its trace gets one line. */
function withTraceInBrief(run: DraftRun): DraftRun {
  if (run.test?.trace?.message === undefined) return run;
  const { message, ...trace } = run.test.trace;
  const line = lineAfter(trace.finding ?? '', message);
  return { ...run, test: { ...run.test, trace: { ...trace, ...(line && { message: line }) } } };
}

/** A stored headline quotes a message that may now be omitted or masked further, so it is built anew. */
function withoutHeadline(run: DraftRun): DraftRun {
  if (!run.diagnosis) return run;
  const { headline, ...diagnosis } = run.diagnosis as NonNullable<Run['diagnosis']>;
  return { ...run, diagnosis };
}

/** Recognised errors go whole, and each error in the evidence gets a note of the text that it is about to lose. */
function withoutErrors(run: DraftRun): DraftRun {
  const steps = run.steps.map(({ errors, ...step }): Step => ({
    ...step,
    evidence: step.evidence.flatMap(withNote),
  }));
  return { ...run, evidence: run.evidence.flatMap(withNote), steps };
}

function withNote(item: Evidence): Evidence[] {
  return item.type === 'error' && item.message !== undefined
    ? [item, { type: 'withheld', title: 'Error text', kind: 'message', shape: shapeOfText(item.message) }]
    : [item];
}
