import type { Evidence } from '../model/evidence.ts';
import type { Observation, Run, Step } from '../model/report.ts';

const STEPS_OF_A_FINDING = 4;

/** A run's steps as a tree. Steps are known by their index, which is their depth-first position. */
export class StepTree {
  /** -1 for a root. */
  readonly parents: Int32Array;
  readonly depths: Int32Array;
  /** A step's descendants are the indexes after its own and before its end. */
  readonly ends: Int32Array;
  #indexById: Map<string, number> | undefined;

  constructor(readonly steps: readonly Step[]) {
    this.parents = new Int32Array(steps.length);
    this.depths = new Int32Array(steps.length);
    this.ends = new Int32Array(steps.length);
    const open: number[] = [];
    steps.forEach(({ parentId }, index) => {
      // In depth-first order the parent is still open, which is far cheaper to see than to look up.
      while (open.length > 0 && steps[open.at(-1)!]!.id !== parentId) open.pop();
      const found = open.at(-1) ?? this.indexOf(parentId);
      const parent = found < index ? found : -1;
      this.parents[index] = parent;
      this.depths[index] = parent < 0 ? 0 : this.depths[parent]! + 1;
      this.ends[index] = index + 1;
      open.push(index);
    });
    for (let index = steps.length - 1; index >= 0; index--) {
      const parent = this.parents[index]!;
      if (parent >= 0) this.ends[parent] = Math.max(this.ends[parent]!, this.ends[index]!);
    }
  }

  /** -1 when there is no such step. */
  indexOf(id: string | undefined): number {
    if (id === undefined) return -1;
    this.#indexById ??= new Map(this.steps.map((step, index) => [step.id, index]));
    return this.#indexById.get(id) ?? -1;
  }

  /** From the root down to the step itself. */
  pathTo(index: number): number[] {
    const path: number[] = [];
    for (let at = index; at >= 0; at = this.parents[at]!) path.push(at);
    return path.reverse();
  }
}

export function isTroubled(step: Step): boolean {
  return step.status !== 'ok' || step.warning !== undefined;
}

export function isAgentWork(step: Step): boolean {
  return step.kind === 'call' || step.type === 'model';
}

export function isStopped(step: Step): boolean {
  return step.status === 'held' || step.status === 'refused';
}

/** The step that the diagnosis points to, after its ancestors. Empty when there is none. */
export function pathToDiagnosis(run: Run): Step[] {
  const path: Step[] = [];
  let wanted = run.diagnosis?.stepId;
  for (let index = run.steps.length - 1; index >= 0 && wanted !== undefined; index--) {
    const step = run.steps[index]!;
    if (step.id !== wanted) continue;
    path.push(step);
    wanted = step.parentId;
  }
  return path.reverse();
}

/** Its own step first. */
export function stepIdsOf({ stepId, related = [] }: Observation): string[] {
  return stepId === undefined ? related : [stepId, ...related];
}

/** A finding's own step and the first few others that show it, in the run's order, and how many more do. */
export function stepsShowing(run: Run, finding: Observation): { steps: Step[]; more: number } {
  const ids = new Set(stepIdsOf(finding));
  const first = new Set([...ids].slice(0, STEPS_OF_A_FINDING));
  return { steps: run.steps.filter(({ id }) => first.has(id)), more: ids.size - first.size };
}

/** A step's evidence, led by its message unless an error among it already tells that. */
export function evidenceOf({ message, errors = [], evidence, status }: Step): Evidence[] {
  const isTold =
    message === undefined ||
    evidence.some((each) => each.type === 'error' && each.message?.includes(message));
  const isError = status === 'failed' || (errors.length > 0 && status !== 'refused');
  if (isTold) return evidence;
  // Blank lines keep errors apart where they wrap.
  if (errors.length > 1)
    return [{ type: 'error', title: 'Errors', message: message.replaceAll('\n', '\n\n') }, ...evidence];
  return [{ type: 'error', title: isError ? 'Error' : 'Reason', message }, ...evidence];
}
