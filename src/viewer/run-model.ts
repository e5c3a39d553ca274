import type { Run, Source, Step } from '../model/report.ts';
import { isAgentWork, isTroubled, StepTree } from '../report/tree.ts';
import { replayOf, type Replay } from './replay/frames.ts';
import { timeScaleOf, type TimeScale } from './timeline/time-scale.ts';
import { placeGaps, type Gaps } from './tree/gaps.ts';
import { findRetries, type Retries } from './tree/retries.ts';

export interface Below {
  failed: number;
  /** Held, refused, unfinished or flagged. */
  troubled: number;
  gaps: number;
  /** Tool and model calls. */
  work: number;
}

/** All that the views work out about one run, once. Steps are known by their index. */
export class RunModel {
  readonly steps: readonly Step[];
  readonly tree: StepTree;
  /** -1 when the run has no diagnosed step. */
  readonly diagnosed: number;
  readonly gaps: Gaps;
  readonly retries: Retries;
  readonly replay: Replay;
  /** Absent when no times were recorded. */
  readonly timeScale?: TimeScale;
  /** Running totals, so that any subtree is counted by one subtraction. */
  readonly #totals: Record<keyof Below, Int32Array>;

  constructor(
    readonly run: Run,
    sources: readonly Source[],
  ) {
    this.steps = run.steps;
    this.tree = new StepTree(run.steps);
    this.diagnosed = this.tree.indexOf(run.diagnosis?.stepId);
    this.gaps = placeGaps(run, sources);
    this.retries = findRetries(this.tree, this.gaps);
    this.replay = replayOf(run, this.tree, this.diagnosed);
    this.timeScale = timeScaleOf(run.steps);
    this.#totals = {
      failed: this.#runningTotal((step) => step.status === 'failed'),
      troubled: this.#runningTotal((step) => step.status !== 'failed' && isTroubled(step)),
      gaps: this.#runningTotal((_, index) => this.gaps.has(index)),
      work: this.#runningTotal(isAgentWork),
    };
  }

  /** Whether `index` is `ancestor` or lies below it. */
  contains(ancestor: number, index: number): boolean {
    return ancestor <= index && index < this.tree.ends[ancestor]!;
  }

  /** The next failed step, going round at the end; -1 when none failed. */
  failureAfter(index: number): number {
    const failures = this.steps.flatMap((step, at) => (step.status === 'failed' ? [at] : []));
    return failures.find((at) => at > index) ?? failures[0] ?? -1;
  }

  below(index: number): Below {
    const count = (totals: Int32Array): number => totals[this.tree.ends[index]!]! - totals[index + 1]!;
    const { failed, troubled, gaps, work } = this.#totals;
    return { failed: count(failed), troubled: count(troubled), gaps: count(gaps), work: count(work) };
  }

  #runningTotal(counts: (step: Step, index: number) => boolean): Int32Array {
    const totals = new Int32Array(this.steps.length + 1);
    this.steps.forEach((step, index) => (totals[index + 1] = totals[index]! + Number(counts(step, index))));
    return totals;
  }
}
