import type { ComparedRow, ComparedStep, ComparedValue, StepSummary } from '../../model/comparison.ts';
import { formatCount } from '../../common/units.ts';
import type { AlignedRow } from './align-steps.ts';
import type { StepNode } from './run-tree.ts';
import type { TraitChange } from './traits.ts';

const SHOWN = { differences: 150, afterDivergence: 50, context: 2, ancestors: 6, changes: 20 };

/** The differences with their surroundings, and the place among them of the row at `divergence`. */
export function boundRows(aligned: AlignedRow[], divergence?: number): { rows: ComparedRow[]; row?: number } {
  const isTold = (index: number): boolean => index === divergence || !isPlainResponse(aligned[index]!);
  const differing = aligned.flatMap((row, index) => (row.type !== 'same' && isTold(index) ? [index] : []));
  const leading = differing.filter((index) => index >= (divergence ?? 0)).slice(0, SHOWN.afterDivergence);
  const shown = new Set<number>();
  for (const index of [...differing.slice(0, SHOWN.differences), ...leading]) {
    for (let offset = -SHOWN.context; offset <= SHOWN.context; offset++) shown.add(index + offset);
    for (let at = index, left = SHOWN.ancestors; at >= 0 && left > 0; left--)
      shown.add((at = aligned[at]!.parent));
  }

  const rows: ComparedRow[] = [];
  let row: number | undefined;
  for (const [index, each] of aligned.entries()) {
    if (!isTold(index)) continue;
    if (index === divergence) row = rows.length;
    if (shown.has(index)) {
      rows.push(comparedStep(each));
      continue;
    }
    let skipped = rows.at(-1);
    if (skipped?.type !== 'skipped') rows.push((skipped = { type: 'skipped', depth: each.depth, count: 0 }));
    skipped.count++;
    skipped.depth = Math.min(skipped.depth, each.depth);
    if (each.type !== 'same') skipped.differing = (skipped.differing ?? 0) + 1;
  }
  return { rows, row };
}

/** One comes before each call, and its text is never compared. */
function isPlainResponse({ type, good, bad }: AlignedRow): boolean {
  const { step, children } = (bad ?? good)!;
  return type !== 'changed' && step.type === 'model' && step.status === 'ok' && children.length === 0;
}

export function comparedValues(changes: TraitChange[]): ComparedValue[] {
  return boundValues(changes.map(({ label, good, bad }) => comparedValue(label, good?.value, bad?.value)));
}

export function boundValues(values: ComparedValue[]): ComparedValue[] {
  const more = values.length - SHOWN.changes;
  return more > 0
    ? [...values.slice(0, SHOWN.changes), { label: `${formatCount(more)} more not shown` }]
    : values;
}

export function comparedValue(
  label: string,
  good: string | undefined,
  bad: string | undefined,
): ComparedValue {
  return { label, ...(good !== undefined && { good }), ...(bad !== undefined && { bad }) };
}

function comparedStep({ type, depth, good, bad, changes }: AlignedRow): ComparedStep {
  return {
    type,
    depth,
    ...(good && { good: summaryOfStep(good) }),
    ...(bad && { bad: summaryOfStep(bad) }),
    ...(changes.length > 0 && { changes: comparedValues(changes) }),
  };
}

function summaryOfStep({ step: { id, name, status, summary, message } }: StepNode): StepSummary {
  return { id, name, status, ...(summary && { summary }), ...(message && { message }) };
}
