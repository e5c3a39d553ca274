import { append, groupBy } from '../../common/collections.ts';
import { remembered } from '../../common/remembered.ts';
import type { Run, Step } from '../../model/report.ts';
import { StepTree } from '../../report/tree.ts';
import { stableText } from './stable-text.ts';
import { comparedSummary, traitsOfStep, type Traits } from './traits.ts';

/** Numbers that are equal where two things are alike. Each implies the one before. */
export interface Signature {
  /** It is the same piece of work. */
  key: number;
  /** So is everything below it. */
  shape: number;
  /** And all of that went the same way. */
  exact: number;
}

export interface StepNode extends Signature {
  step: Step;
  traits: Traits;
  children: StepNode[];
}

export interface RunTree extends Omit<Signature, 'key'> {
  run: Run;
  roots: StepNode[];
}

/** Gives equal texts equal numbers. Both sides of a comparison share one. */
export class Numbering {
  readonly #numbers = new Map<string, number>();

  of(text: string): number {
    let number = this.#numbers.get(text);
    if (number === undefined) this.#numbers.set(text, (number = this.#numbers.size));
    return number;
  }
}

export function treeOf(run: Run, numbering: Numbering): RunTree {
  const { parents } = new StepTree(run.steps);
  const stops = groupBy(run.stops, ({ stepId }) => stepId);
  // A long run repeats a few texts.
  const stable = remembered(stableText);

  const childrenOf = new Map<number, StepNode[]>();
  for (let index = run.steps.length - 1; index >= 0; index--) {
    const step = run.steps[index]!;
    const children = childrenOf.get(index)?.reverse() ?? [];
    const traits = traitsOfStep(step, stops.get(step.id));
    // A turn's key holds its number, which an inserted turn shifts, and that of a model's span may hold the model.
    const work = step.kind === 'turn' ? '' : step.type === 'model' ? step.type : stable(step.key);
    const key = numbering.of(`${step.kind} ${work}`);
    const result = [step.status, stable(comparedSummary(step) ?? '')];
    for (const [name, { value }] of traits) result.push(name, stable(value));
    const { shape, exact } = signatureOf(key, result.join('\n'), children, numbering);
    append(childrenOf, parents[index]!, { step, traits, children, key, shape, exact });
  }
  const roots = childrenOf.get(-1)?.reverse() ?? [];
  return { run, roots, ...signatureOf(-1, run.outcome, roots, numbering) };
}

function signatureOf(
  key: number,
  result: string,
  children: StepNode[],
  numbering: Numbering,
): Omit<Signature, 'key'> {
  return {
    shape: numbering.of(`${key}(${children.map((child) => child.shape).join()})`),
    exact: numbering.of(`${key}(${children.map((child) => child.exact).join()})${result}`),
  };
}
