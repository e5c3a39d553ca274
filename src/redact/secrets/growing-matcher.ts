import type { Range } from '../span.ts';
import { ValueMatcher } from './value-matcher.ts';

/** A `ValueMatcher` that takes further values. Each tier is over twice the next, so a value is rebuilt only log n times. */
export class GrowingMatcher {
  /** Only ever appended to. */
  readonly values: string[] = [];
  readonly #tiers: (Range & { matcher: ValueMatcher })[] = [];

  /** For each position at which a value ends, the longest one. */
  find(text: string): Range[] {
    if ((this.#tiers.at(-1)?.end ?? 0) < this.values.length) this.#addTier();
    let found: Range[] = [];
    for (const { matcher } of this.#tiers) {
      const matches = matcher.find(text);
      if (matches.length > 0) found = found.length === 0 ? matches : merged(found, matches);
    }
    return found;
  }

  #addTier(): void {
    const tiers = this.#tiers;
    const end = this.values.length;
    let start = tiers.at(-1)?.end ?? 0;
    while (tiers.length > 0 && start - tiers.at(-1)!.start <= 2 * (end - start)) start = tiers.pop()!.start;
    tiers.push({ start, end, matcher: new ValueMatcher(this.values.slice(start)) });
  }
}

function merged(some: readonly Range[], others: readonly Range[]): Range[] {
  return some
    .concat(others)
    .sort((a, b) => a.end - b.end || a.start - b.start)
    .filter((match, index, matches) => match.end !== matches[index - 1]?.end);
}
