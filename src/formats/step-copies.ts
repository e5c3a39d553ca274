import { isSameData } from '../common/align.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Step } from '../model/report.ts';

/**
 * Copies of steps that a reducer goes on changing. It must replace a step's lists, never change them.
 * A step that is as it was gets its earlier copy, which spares everything after it a second look.
 */
export class StepCopies {
  readonly #copies: Step[] = [];

  /** `position` is the step's place among those that are copied here. */
  of(step: Step, position: number): Step {
    const copy = this.#copies[position];
    return copy && isSameStep(copy, step) ? copy : (this.#copies[position] = withFields(step, {}));
  }
}

export type NewStep = Pick<Step, 'key' | 'name' | 'kind'> &
  Partial<Omit<Step, 'id' | 'parentId' | 'firstEvent' | 'lastEvent'>>;

/** Every step gets the same fields in the same order, which keeps a long session small and fast. */
export function newStep(id: string, parentId: string | undefined, fields: NewStep): Step {
  return {
    id,
    parentId,
    key: fields.key,
    name: fields.name,
    kind: fields.kind,
    type: fields.type,
    files: fields.files,
    status: fields.status ?? 'ok',
    summary: fields.summary,
    message: fields.message,
    warning: fields.warning,
    start: fields.start,
    duration: fields.duration,
    usage: fields.usage,
    source: fields.source,
    evidence: fields.evidence ?? [],
  };
}

/** Not a spread, whose results V8 gives so many shapes that reading their fields becomes slow. */
export function withFields(step: Step, fields: Partial<Step>): Step {
  return Object.assign({}, step, fields);
}

/** Replaces the list, since a run that was drafted earlier shares it. */
export function attach(step: Step, evidence: Evidence[]): void {
  step.evidence = step.evidence.length === 0 ? evidence : step.evidence.concat(evidence);
}

/** Field by field, which is several times faster than a loop over their names. */
function isSameStep(a: Step, b: Step): boolean {
  return (
    a.id === b.id &&
    a.parentId === b.parentId &&
    a.key === b.key &&
    a.name === b.name &&
    a.kind === b.kind &&
    a.type === b.type &&
    a.status === b.status &&
    a.summary === b.summary &&
    a.message === b.message &&
    a.warning === b.warning &&
    a.start === b.start &&
    a.duration === b.duration &&
    a.firstEvent === b.firstEvent &&
    a.lastEvent === b.lastEvent &&
    a.source === b.source &&
    a.usage?.inputTokens === b.usage?.inputTokens &&
    a.usage?.outputTokens === b.usage?.outputTokens &&
    isSameData(a.files, b.files) &&
    isSameData(a.evidence, b.evidence)
  );
}
