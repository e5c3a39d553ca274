/** How many of the first `length` positions pass `isBefore`, which must hold for a leading run of them. */
export function countLeading(length: number, isBefore: (position: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}
