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

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** In the order in which each first comes. */
export function countEach<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) increment(counts, item);
  return counts;
}

/** Returns the new count. */
export function increment<Key>(counts: Map<Key, number>, key: Key): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

/** For costly work. With a `limit`, the oldest result makes room for a new one. To share small values, see `remembered`. */
export function oncePerKey<Argument, Result>(
  compute: (argument: Argument) => Result,
  keyOf: (argument: Argument) => unknown = (argument) => argument,
  limit = Infinity,
): (argument: Argument) => Result {
  const results = new Map<unknown, Result>();
  return (argument) => {
    const key = keyOf(argument);
    if (!results.has(key)) {
      if (results.size >= limit) results.delete(results.keys().next().value);
      results.set(key, compute(argument));
    }
    return results.get(key)!;
  };
}
