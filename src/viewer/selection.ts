import { leadingRun } from '../report/outcome.ts';
import { shownOutcomeOf } from '../report/shown-outcome.ts';
import type { Run } from '../model/report.ts';
import type { Address, Navigate } from './address.ts';
import { replayOf, type Replay } from './frames.ts';
import type { ReportStore } from './report-store.ts';
import type { RunModel } from './run-model.ts';
import { toNarrowing } from './views/index.ts';

/** The one selection that drives every view. It follows from the address alone. */
export class Selection {
  readonly model: RunModel;
  /** -1 when the run itself is selected. */
  readonly step: number;
  /** The reader is playing or scrubbing, and has chosen no step since. */
  readonly isReplaying: boolean;
  /** The top of the page tells this run, so a view need not. */
  readonly isInVerdict: boolean;
  /** What the address names and the report does not hold. */
  readonly missing?: 'run' | 'step';
  /** The replay position, if the address names one. */
  readonly #namedFrame?: number;

  constructor(
    store: ReportStore,
    /** The runs that pass the filters. */
    listed: readonly Run[],
    private readonly given: Address,
    private readonly navigate: Navigate,
    /** Changes whenever the reader asks for a step, which may be selected already but out of sight. */
    readonly revealCount = 0,
    /** Which run the top of the page tells, if not the leading one. A suite tells whichever is selected. */
    headlined?: Run | 'selected',
  ) {
    const named = store.runById(given.run);
    if (given.run !== undefined && !named) this.missing = 'run';
    // Another run may well have a step of the same id.
    const address: Address = this.missing ? {} : given;
    const run = named ?? leadingRun(listed) ?? leadingRun(store.report.runs)!;
    const { runs } = store.report;
    this.isInVerdict =
      runs.length === 1 ||
      headlined === 'selected' ||
      (shownOutcomeOf(run) !== 'ok' && run === (headlined ?? leadingRun(runs)));
    const model = (this.model = store.modelOf(run));
    if (/^\d+$/.test(address.at ?? ''))
      this.#namedFrame = Math.max(0, Math.min(Number(address.at), replayOf(model).frames.length) - 1);
    this.isReplaying = this.#namedFrame !== undefined && address.step === undefined;
    const implied =
      this.#namedFrame === undefined
        ? model.diagnosed
        : (replayOf(model).frames[this.#namedFrame]?.step ?? -1);
    this.step = address.step === undefined ? implied : model.tree.indexOf(address.step);
    if (address.step && this.step < 0) this.missing = 'step';
  }

  /** The replay position, from 0. */
  get frame(): number {
    const replay = replayOf(this.model);
    return this.#namedFrame ?? (this.step < 0 ? replay.frames.length - 1 : replay.frameOf(this.step));
  }

  /** How far the steps are filled in. Until a position is named, a run without a graph is shown whole. */
  get shownFrame(): number {
    const { isGraph, frames } = replayOf(this.model);
    return isGraph ? this.frame : (this.#namedFrame ?? frames.length - 1);
  }

  get phase(): ReturnType<Replay['phaseOf']> {
    return this.step < 0 ? 'ended' : replayOf(this.model).phaseOf(this.step, this.shownFrame);
  }

  /** An address that stays the same in a report with more runs. */
  get address(): Address {
    return { run: this.model.run.id, step: this.model.steps[this.step]?.id ?? '' };
  }

  selectRun(run: Run, series?: string): void {
    this.navigate({ run: run.id, step: undefined, at: undefined }, series);
  }

  /** On a graph, the replay stays where it is if the step was under way there. */
  selectStep(index: number, series?: string): void {
    const { run, steps } = this.model;
    const stays = index < 0 || (run.transitions.length > 0 && replayOf(this.model).spans(index, this.frame));
    const change = {
      run: run.id,
      step: steps[index]?.id ?? '',
      at: stays ? String(this.frame + 1) : undefined,
    };
    // A click opens the inspector; moving by key leaves it as the reader set it.
    this.navigate(series === undefined ? { ...change, inspector: undefined } : change, series);
  }

  keepToFailures(isOn: boolean): void {
    this.navigate(isOn ? { only: 'failed', ...toNarrowing(this.model, this.given) } : { only: undefined });
  }

  seek(frame: number): void {
    this.navigate({ run: this.model.run.id, step: undefined, at: String(frame + 1) }, 'seek');
  }
}
