/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** Computes once per key. With a `limit`, the oldest result makes room for a new one. */
export function cached<Argument, Result>(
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
