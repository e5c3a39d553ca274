/* The counts that a report discloses. They come from its final data, so a stored report gives the same. */
import type { ContentKind, Evidence } from '../model/evidence.ts';
import { compareText } from '../report/order.ts';
import type { Redaction, Tally } from '../model/report.ts';
import type { Instructions } from '../model/snapshot.ts';
import { markersIn } from './marks.ts';

/** In both tallies, a `change` of -1 takes back what was added. */
export class MarkerTally {
  readonly #usesByKind = new Map<string, Map<number, number>>();

  add(text: string, change = 1): void {
    for (const { kind, number } of markersIn(text)) {
      const uses = this.#usesByKind.get(kind) ?? new Map<number, number>();
      this.#usesByKind.set(kind, uses);
      count(uses, number, change);
    }
  }

  counts(): Tally[] {
    return Array.from(this.#usesByKind, ([name, uses]) => ({ name, count: uses.size }))
      .filter((tally) => tally.count > 0)
      .sort((a, b) => compareText(a.name, b.name));
  }
}

export class WithheldTally {
  readonly #counts = new Map<ContentKind, number>();

  add(evidence: readonly Evidence[], change = 1): void {
    for (const item of evidence) if (item.type === 'withheld') count(this.#counts, item.kind, change);
  }

  counts(instructions?: Instructions): Redaction['withheld'] {
    const counts = new Map(this.#counts);
    const files =
      instructions?.snapshot.files.filter((file) => file.privacy && file.text === undefined) ?? [];
    if (files.length > 0) counts.set('private file', files.length);
    return Array.from(counts, ([kind, count]) => ({ kind, count })).sort((a, b) =>
      compareText(a.kind, b.kind),
    );
  }
}

function count<Key>(counts: Map<Key, number>, key: Key, change: number): void {
  const total = (counts.get(key) ?? 0) + change;
  if (total > 0) counts.set(key, total);
  else counts.delete(key);
}
