import { align, isSameData } from '../common/align.ts';
import type { DraftReport, DraftRun } from '../model/draft.ts';
import type { EvidenceOwner } from '../report/embedding.ts';
import type { Report, Source } from '../model/report.ts';
import type { Instructions } from '../model/snapshot.ts';
import type { Intake } from './intake.ts';
import { LiveList, type Recount } from './live-list.ts';
import { LiveRun, type RunChange } from './live-run.ts';
import { MarkerBook } from './marker-book.ts';
import { PastTexts } from './past-texts.ts';
import type { RedactOptions } from './redact.ts';
import { assemble, besideOf, Redactor, type Beside } from './redactor.ts';
import { MarkerTally, WithheldTally } from './tally.ts';
import { forEachString, type Roles } from './walk.ts';

const allButImages: Roles = (field) => (field === 'base64' ? 'closed set' : 'label');

/**
 * Redacts one draft after another, as an input grows. Only what changed is redacted, and the rest is the same
 * object as in the last report. Nothing in a draft may be changed in place once it was given.
 */
export class LiveRedactor {
  readonly #book = new MarkerBook();
  readonly #past = new PastTexts();
  readonly #markers = new MarkerTally();
  readonly #withheld = new WithheldTally();
  readonly #recount: Recount = (part, change) => {
    forEachString(part, allButImages, (text) => {
      this.#markers.add(text, change);
      // A cut or a joined line can make a value that the draft did not hold.
      this.#past.add(text);
    });
    this.#withheld.add((part as Partial<EvidenceOwner>).evidence ?? [], change);
  };
  readonly #sources = new LiveList<Source>(this.#recount);
  readonly #instructions = new LiveList<Instructions>(this.#recount);
  readonly #beside = new LiveList<Beside>(this.#recount);
  #drafts: readonly DraftRun[] = [];
  #runs: LiveRun[] = [];
  #redactor?: Redactor;

  /** Every value that is masked wherever it appears: never print them. */
  get knownValues(): readonly string[] {
    return this.#redactor?.masker.known.forms.slice() ?? [];
  }

  update(draft: DraftReport, intake: Intake, options: RedactOptions): Report {
    const { includeContent, omitMessages, redact } = options;
    const settings = { includeContent, omitMessages, redact };
    const kept = this.#redactor;
    // Until this call succeeds, so that one that throws leaves nothing half learned.
    this.#redactor = undefined;
    this.#alignRuns(draft.runs);
    const canGoOn = kept?.intake === intake && isSameData(kept.options, settings);
    return (
      (canGoOn && this.#redactChanges(draft, kept, false)) ||
      this.#redactChanges(draft, new Redactor(intake, settings, this.#book), true)!
    );
  }

  #alignRuns(drafts: readonly DraftRun[]): void {
    const gone: (LiveRun | undefined)[] = this.#runs;
    const origins = align(this.#drafts, drafts);
    this.#drafts = drafts;
    this.#runs = drafts.map((_, index) => {
      const origin = origins[index]!;
      if (origin < 0) return new LiveRun(this.#recount);
      const run = gone[origin]!;
      gone[origin] = undefined;
      return run;
    });
    for (const run of gone) run?.clear();
  }

  /** Undefined when the changes teach something about earlier text. `isStale` redacts everything. */
  #redactChanges(draft: DraftReport, redactor: Redactor, isStale: boolean): Report | undefined {
    const sources = this.#sources.compare(draft.sources, isStale);
    const instructions = this.#instructions.compare(draft.instructions ? [draft.instructions] : [], isStale);
    const beside = this.#beside.compare([besideOf(draft)], isStale);
    const runs = new Map<DraftRun, RunChange & { live: LiveRun }>();
    this.#runs.forEach((live, index) => {
      const change = live.compare(draft.runs[index]!, isStale);
      if (change) runs.set(change.changed, { ...change, live });
    });

    const changed = {
      sources: sources.changed,
      runs: [...runs.keys()],
      instructions: instructions.changed[0],
      ...beside.changed[0],
    };
    const { known } = redactor.masker;
    const knownBefore = known.forms.length;
    const parts = redactor.redact(changed, (run) => runs.get(run)!.live.quotes);
    if (!isStale && (redactor.strings.hasLateCollision || this.#past.holdAny(known.forms.slice(knownBefore))))
      return undefined;

    const shown = { ...changed, runs: changed.runs.map(({ prompts, ...run }) => run) };
    forEachString(shown, allButImages, (text) => this.#past.add(text));
    changed.runs.forEach((run, index) => runs.get(run)!.merge(parts.runs[index]!));
    this.#redactor = redactor;
    const whole = {
      sources: sources.merge(parts.sources),
      runs: this.#runs.map((run) => run.result!),
      instructions: instructions.merge(parts.instructions ? [parts.instructions] : [])[0],
      beside: beside.merge([parts.beside])[0]!,
    };
    return assemble(whole, redactor.options, this.#markers, this.#withheld);
  }
}
