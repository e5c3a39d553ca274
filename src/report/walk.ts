/* Walks over a report's strings, led by the table in `roles.ts`. */
import type { Roles, TextRole } from './roles.ts';

type Row = Record<string, unknown>;
type Table = Record<string, Roles | undefined>;

/** Visits every text in the table's order. `holder` is the object whose field it is in. */
export function forEachText(
  value: unknown,
  roles: Roles | undefined,
  visit: (text: string, role: TextRole, holder: object) => void,
  holder: object = {},
): void {
  if (value === undefined || value === null) return;
  if (roles === undefined || roles === 'closed' || roles === 'image' || roles === 'unpublished') return;
  if (Array.isArray(value)) for (const item of value) forEachText(item, roles, visit, holder);
  else if (typeof roles === 'string') {
    if (typeof value === 'string') visit(value, roles, holder);
  } else for (const field in roles) forEachText((value as Row)[field], roles[field], visit, value as Row);
}

/**
 * `value` with each text replaced, or dropped where `replace` gives nothing. What the table calls unpublished is
 * dropped too, and so is a string that it does not list. A part in which nothing changed is shared, not copied.
 */
export function mapTexts<T>(
  value: T,
  roles: Roles | undefined,
  replace: (text: string, role: TextRole) => string | undefined,
): T {
  if (roles === 'closed' || roles === 'image') return value;
  if (roles === 'unpublished') return undefined as T;
  if (typeof value === 'string') return (typeof roles === 'string' ? replace(value, roles) : undefined) as T;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item: unknown) => mapTexts(item, roles, replace));
    return items.every((item, index) => item === value[index]) ? value : (items as T);
  }
  let result = value as Row;
  for (const field in value) {
    const mapped = mapTexts(
      value[field],
      typeof roles === 'object' ? (roles as Table)[field] : undefined,
      replace,
    );
    if (mapped === value[field]) continue;
    if (result === value) result = { ...result };
    // `delete` would turn the object into a hash table, five times the size.
    result[field] = mapped;
  }
  return result as T;
}
