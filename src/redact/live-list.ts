import { align, isSameData } from '../common/align.ts';

/** Told of each redacted part that enters the report (1) or leaves it (-1). */
export type Recount = (part: object, change: 1 | -1) => void;

export interface ListChange<T> {
  changed: T[];
  /** Takes `changed` as redacted, and returns the whole list. */
  merge(redacted: readonly T[]): T[];
}

/** One list of a growing report, as last drafted and as redacted. */
export class LiveList<T extends object> {
  #drafts: readonly T[] = [];
  #results: T[] = [];

  constructor(private readonly recount: Recount) {}

  /** Changes nothing until `merge` is called. `isStale` counts every item as changed, and `isOutdated` some. */
  compare(drafts: readonly T[], isStale: boolean, isOutdated?: (item: T) => boolean): ListChange<T> {
    const before = this.#drafts;
    if (drafts === before && !isStale && !isOutdated) return { changed: [], merge: () => this.#results };
    const origins = align(before, drafts);
    const positions: number[] = [];
    for (let index = 0; index < drafts.length; index++) {
      const origin = origins[index]!;
      const draft = drafts[index]!;
      if (isStale || origin < 0 || !isSameData(before[origin], draft) || isOutdated?.(draft))
        positions.push(index);
    }
    return {
      changed: positions.map((index) => drafts[index]!),
      merge: (redacted) => {
        this.#drafts = drafts;
        return this.#merge(origins, positions, redacted);
      },
    };
  }

  clear(): void {
    this.compare([], false).merge([]);
  }

  #merge(origins: Int32Array, positions: readonly number[], redacted: readonly T[]): T[] {
    const before = this.#results;
    const results = new Array<T>(origins.length);
    const isKept = new Uint8Array(before.length);
    let isSame = before.length === origins.length;
    for (let index = 0, next = 0; index < origins.length; index++) {
      const origin = origins[index]!;
      const fresh = positions[next] === index ? redacted[next++] : undefined;
      if (fresh && (origin < 0 || !isSameData(fresh, before[origin]))) {
        this.recount((results[index] = fresh), 1);
        isSame = false;
      } else {
        results[index] = before[origin]!;
        isKept[origin] = 1;
        isSame &&= origin === index;
      }
    }
    for (let index = isKept.indexOf(0); index >= 0; index = isKept.indexOf(0, index + 1))
      this.recount(before[index]!, -1);
    return isSame ? before : (this.#results = results);
  }
}
