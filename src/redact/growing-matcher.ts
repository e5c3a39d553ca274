import type { Range } from './span.ts';
import { ValueMatcher } from './value-matcher.ts';

/** A `ValueMatcher` that takes further values. Each tier is over twice the next, so a value is rebuilt only log n times. */
export class GrowingMatcher {
  /** Only ever appended to. */
  readonly values: string[] = [];
  readonly #tiers: (Range & { matcher: ValueMatcher })[] = [];

  /** For each position at which a value ends, the longest one. */
  find(text: string): Range[] {
    const tiers = this.#tiers;
    if ((tiers.at(-1)?.end ?? 0) < this.values.length) this.#addTier();
    if (tiers.length <= 1) return tiers[0]?.matcher.find(text) ?? [];
    return tiers
      .flatMap(({ matcher }) => matcher.find(text))
      .sort((a, b) => a.end - b.end || a.start - b.start)
      .filter((match, index, matches) => match.end !== matches[index - 1]?.end);
  }

  #addTier(): void {
    const tiers = this.#tiers;
    const end = this.values.length;
    let start = tiers.at(-1)?.end ?? 0;
    while (tiers.length > 0 && start - tiers.at(-1)!.start <= 2 * (end - start)) start = tiers.pop()!.start;
    tiers.push({ start, end, matcher: new ValueMatcher(this.values.slice(start)) });
  }
}
