import diffSequences from '@jest/diff-sequences';
import type { Signature } from './run-tree.ts';

/** The longest side of a stretch that is matched by weighing every pair. */
const WINDOW = 500;
/** Shorter stretches of equal items are often chance. */
const SHORTEST_ANCHOR = 4;
const LOOKS_PER_ITEM = 200;

/** Both sides in one order. An item with no counterpart stands alone, the good side's first. */
export type Pair<T> = { good: T; bad?: T } | { good?: T; bad: T };

export interface Matching<T> {
  pairs: Pair<T>[];
  isApproximate: boolean;
}

/**
 * Pairs items of equal key, in order, so that the sum of `weigh` is greatest. That takes quadratic time, so a
 * long sequence is first cut at the stretches that are equal on both sides.
 */
export function matchSequences<T extends Signature>(
  good: readonly T[],
  bad: readonly T[],
  weigh: (good: T, bad: T) => number,
): Matching<T> {
  if (good.length === bad.length && good.every((item, index) => item.exact === bad[index]!.exact))
    return { pairs: good.map((item, index) => ({ good: item, bad: bad[index]! })), isApproximate: false };

  const pairs: Pair<T>[] = [];
  let isApproximate = false;
  let [goodAt, badAt] = [0, 0];
  const anchors = fitsWindow(good, bad) ? [] : findAnchors(good, bad);
  for (const [length, goodStart, badStart] of [...anchors, [0, good.length, bad.length] as const]) {
    const gap = [good.slice(goodAt, goodStart), bad.slice(badAt, badStart)] as const;
    const parts = fitsWindow(...gap) ? 1 : Math.ceil(Math.max(gap[0].length, gap[1].length) / WINDOW);
    isApproximate ||= parts > 1;
    for (let part = 0; part < parts; part++) {
      const [goodPart, badPart] = gap.map((side) =>
        side.slice((side.length * part) / parts, (side.length * (part + 1)) / parts),
      );
      for (const pair of heaviestPairs(goodPart!, badPart!, weigh)) pairs.push(pair);
    }
    for (let offset = 0; offset < length; offset++)
      pairs.push({ good: good[goodStart + offset]!, bad: bad[badStart + offset]! });
    [goodAt, badAt] = [goodStart + length, badStart + length];
  }
  return { pairs, isApproximate };
}

function fitsWindow(good: readonly unknown[], bad: readonly unknown[]): boolean {
  return good.length * bad.length <= WINDOW * WINDOW;
}

type Anchor = readonly [length: number, goodStart: number, badStart: number];

class OutOfLooks extends Error {}

/** The library reports from the start onwards, so what it found before the limit still holds. */
function findAnchors(good: readonly Signature[], bad: readonly Signature[]): Anchor[] {
  const anchors: Anchor[] = [];
  const [goodItems, badItems] = [exactsOf(good), exactsOf(bad)];
  let looks = LOOKS_PER_ITEM * (good.length + bad.length);
  try {
    diffSequences(
      good.length,
      bad.length,
      (goodIndex, badIndex) => {
        if (looks-- === 0) throw new OutOfLooks();
        return goodItems[goodIndex] === badItems[badIndex];
      },
      (length, goodStart, badStart) => {
        // The ends stay open, since a retry may belong there.
        if (length >= SHORTEST_ANCHOR) anchors.push([length - 2, goodStart + 1, badStart + 1]);
      },
    );
  } catch (error) {
    if (!(error instanceof OutOfLooks)) throw error;
  }
  return anchors;
}

function exactsOf(items: readonly Signature[]): Int32Array {
  return Int32Array.from(items, ({ exact }) => exact);
}

/** Among equal choices it pairs early, so that a run that broke off lines up with the start of the other. */
function heaviestPairs<T extends Signature>(
  good: readonly T[],
  bad: readonly T[],
  weigh: (good: T, bad: T) => number,
): Pair<T>[] {
  const width = bad.length + 1;
  const best = new Int32Array((good.length + 1) * width);
  const ifPaired = (row: number, column: number): number =>
    good[row]!.key === bad[column]!.key
      ? weigh(good[row]!, bad[column]!) + best[(row + 1) * width + column + 1]!
      : -1;
  // Millions of cells, of which few pair: the rest are settled without touching an item.
  const badKeys = Int32Array.from(bad, ({ key }) => key);
  for (let row = good.length - 1; row >= 0; row--) {
    const { key } = good[row]!;
    for (let column = bad.length - 1, most = 0; column >= 0; column--) {
      const cell = row * width + column;
      if (best[cell + width]! > most) most = best[cell + width]!;
      if (badKeys[column] === key) most = Math.max(most, ifPaired(row, column));
      best[cell] = most;
    }
  }

  const pairs: Pair<T>[] = [];
  for (let row = 0, column = 0; row < good.length || column < bad.length;) {
    const cell = row * width + column;
    if (row < good.length && column < bad.length && ifPaired(row, column) === best[cell])
      pairs.push({ good: good[row++]!, bad: bad[column++]! });
    else if (row < good.length && best[cell + width] === best[cell]) pairs.push({ good: good[row++]! });
    else pairs.push({ bad: bad[column++]! });
  }
  return pairs;
}
