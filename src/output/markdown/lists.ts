import { formatCount } from '../../common/units.ts';

export function list(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

export function boundedList(items: readonly string[], limit: number): string {
  return list(firstItems(items, limit));
}

/** At most `limit` of them, and one that counts the rest. */
export function firstItems(items: readonly string[], limit: number): string[] {
  const more = items.length > limit ? [`${formatCount(items.length - limit)} more not shown`] : [];
  return [...items.slice(0, limit), ...more];
}
