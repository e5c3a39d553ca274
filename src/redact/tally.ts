/* The counts that a report discloses. They come from its final data, so a stored report gives the same. */
import type { ContentKind, Evidence } from '../model/evidence.ts';
import { compareText } from '../model/order.ts';
import type { Redaction, Run, Tally } from '../model/report.ts';
import type { Instructions } from '../model/snapshot.ts';
import { markersIn } from './marks.ts';

export class MarkerTally {
  readonly #numbersByKind = new Map<string, Set<number>>();

  add(text: string): void {
    for (const { kind, number } of markersIn(text))
      this.#numbersByKind.set(kind, (this.#numbersByKind.get(kind) ?? new Set<number>()).add(number));
  }

  counts(): Tally[] {
    return Array.from(this.#numbersByKind, ([name, numbers]) => ({ name, count: numbers.size })).sort(
      (a, b) => compareText(a.name, b.name),
    );
  }
}

export function countWithheld(runs: readonly Run[], instructions?: Instructions): Redaction['withheld'] {
  const counts = new Map<ContentKind, number>();
  const add = (evidence: readonly Evidence[]): void => {
    for (const item of evidence)
      if (item.type === 'withheld') counts.set(item.kind, (counts.get(item.kind) ?? 0) + 1);
  };
  for (const run of runs) {
    add(run.evidence);
    for (const step of run.steps) add(step.evidence);
  }
  const files = instructions?.snapshot.files.filter((file) => file.privacy && file.text === undefined) ?? [];
  if (files.length > 0) counts.set('private file', files.length);
  return Array.from(counts, ([kind, count]) => ({ kind, count })).sort((a, b) => compareText(a.kind, b.kind));
}
