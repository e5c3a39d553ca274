import type { Range } from '../span.ts';
import { ValueMatcher } from './value-matcher.ts';

const SHORTEST_LONG_VALUE = 16;
const MANY_VALUES = 1000;

/** A `ValueMatcher` that takes further values. Each tier is over twice the next, so a value is rebuilt only log n times. */
export class GrowingMatcher {
  /** Only ever appended to. */
  readonly values: string[] = [];
  readonly #tiers: (Range & { matchers: ValueMatcher[] })[] = [];
  #matchers: ValueMatcher[] = [];

  /** For each position at which a value ends, the longest one. */
  find(text: string): Range[] {
    if ((this.#tiers.at(-1)?.end ?? 0) < this.values.length) this.#addTier();
    let found: Range[] = [];
    for (const matcher of this.#matchers) {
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
    tiers.push({ start, end, matchers: matchersOf(this.values.slice(start)) });
    this.#matchers = tiers.flatMap(({ matchers }) => matchers);
  }
}

/** A matcher samples a text by its shortest value, so one short value would slow the search for many long ones. */
function matchersOf(values: readonly string[]): ValueMatcher[] {
  const long = values.filter((value) => value.length >= SHORTEST_LONG_VALUE);
  if (long.length < MANY_VALUES || long.length === values.length) return [new ValueMatcher(values)];
  const short = values.filter((value) => value.length < SHORTEST_LONG_VALUE);
  return [new ValueMatcher(long), new ValueMatcher(short)];
}

function merged(some: readonly Range[], others: readonly Range[]): Range[] {
  return some
    .concat(others)
    .sort((a, b) => a.end - b.end || a.start - b.start)
    .filter((match, index, matches) => match.end !== matches[index - 1]?.end);
}
