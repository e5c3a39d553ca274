import { formatCount, listWords } from '../../model/units.ts';

const ITEMS_NAMED = 5;

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** "a, b, c, d, e and 7 more". */
export function listSome(items: readonly string[]): string {
  if (items.length <= ITEMS_NAMED + 1) return listWords(items);
  return listWords([...items.slice(0, ITEMS_NAMED), `${formatCount(items.length - ITEMS_NAMED)} more`]);
}
