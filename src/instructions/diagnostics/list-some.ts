import { formatCount, listWords } from '../../common/units.ts';

const ITEMS_NAMED = 5;

/** "a, b, c, d, e and 7 more". */
export function listSome(items: readonly string[]): string {
  if (items.length <= ITEMS_NAMED + 1) return listWords(items);
  return listWords([...items.slice(0, ITEMS_NAMED), `${formatCount(items.length - ITEMS_NAMED)} more`]);
}
