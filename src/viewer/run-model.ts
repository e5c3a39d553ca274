import type { ReportData, Run, Step } from '../model/report.ts';
import { focusOf } from '../report/shown-outcome.ts';
import { StepTree } from '../report/tree.ts';

/** What every view needs of one run. Steps are known by their index. A view adds its own with `lazyModel`. */
export class RunModel {
  readonly steps: readonly Step[];
  readonly tree: StepTree;
  /** -1 when the run has neither a problem nor a diagnosed step. */
  readonly diagnosed: number;

  constructor(
    readonly run: Run,
    readonly report: Pick<ReportData, 'runs' | 'sources'>,
  ) {
    this.steps = run.steps;
    this.tree = new StepTree(run.steps);
    this.diagnosed = this.tree.indexOf(focusOf(run));
  }

  /** Whether `index` is `ancestor` or lies below it. */
  contains(ancestor: number, index: number): boolean {
    return ancestor <= index && index < this.tree.ends[ancestor]!;
  }
}

/** Works something out about a run when it is first asked for, and keeps it as long as the run's model. */
export function lazyModel<Result>(compute: (model: RunModel) => Result): (model: RunModel) => Result {
  const results = new WeakMap<RunModel, Result>();
  return (model) => {
    if (!results.has(model)) results.set(model, compute(model));
    return results.get(model)!;
  };
}
