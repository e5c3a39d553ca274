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
