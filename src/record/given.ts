/* Reads a caller's values, which may be of any type, or have getters that throw. */

export function fieldOf(value: unknown, name: string): unknown {
  return ifReadable(() => (value as Record<string, unknown> | undefined)?.[name]);
}

/** The named fields that `value` has. Nothing else of it is ever looked at. */
export function fieldsOf<Name extends string>(
  value: unknown,
  names: readonly Name[],
): Partial<Record<Name, unknown>> {
  const fields: Partial<Record<Name, unknown>> = {};
  for (const name of names) {
    const field = fieldOf(value, name);
    if (field !== undefined) fields[name] = field;
  }
  return fields;
}

export function keysOf(value: unknown): string[] {
  const isRecord = typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
  return (isRecord && ifReadable(() => Object.keys(value))) || [];
}

/** Undefined for what is no array. */
export function itemsOf(list: unknown): unknown[] | undefined {
  return ifReadable(() => Array.isArray(list)) ? keysOf(list).map((key) => fieldOf(list, key)) : undefined;
}

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const MOST_VALUES = 10_000;

/** The strings in a value, nearest first. It calls no getter, since the value can be any object of the caller's. */
export function textsIn(root: unknown): string[] {
  // A set is walked as it grows, and holds a circular value once.
  const values = new Set([root]);
  for (const value of values) {
    for (const key of keysOf(value).slice(0, MOST_VALUES - values.size))
      values.add(ifReadable(() => Object.getOwnPropertyDescriptor(value, key)?.value as unknown));
  }
  return [...values].filter((value) => typeof value === 'string');
}
