// Two versions of the same data. Both functions are quick where the versions share objects.

type Row = Record<string, unknown>;

/** Whether two values of the model would be equal as JSON, in any order of fields. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) return Array.isArray(a) && Array.isArray(b) && isSameList(a, b);
  for (const field in a) if (!isSameData((a as Row)[field], (b as Row)[field])) return false;
  for (const field in b) if ((a as Row)[field] === undefined && (b as Row)[field] !== undefined) return false;
  return true;
}

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  // From the end, where a growing list changes.
  for (let index = a.length - 1; index >= 0; index--) if (!isSameData(a[index], b[index])) return false;
  return true;
}

/**
 * For each item of `after`, the index of its earlier version in `before`, or -1. No index is given twice.
 * Items pair by `id` or `path`; those with neither pair where the lists begin or end alike.
 */
export function align(before: readonly unknown[], after: readonly unknown[]): Int32Array {
  const origins = new Int32Array(after.length).fill(-1);
  let [start, beforeEnd, afterEnd] = [0, before.length, after.length];
  for (; start < beforeEnd && start < afterEnd && isPair(before[start], after[start]); start++)
    origins[start] = start;
  while (start < beforeEnd && start < afterEnd && isPair(before[beforeEnd - 1], after[afterEnd - 1]))
    origins[--afterEnd] = --beforeEnd;

  const unpaired = new Map<unknown, number>();
  for (let index = start; index < beforeEnd; index++) unpaired.set(nameOf(before[index]), index);
  unpaired.delete(undefined);
  for (let index = start; index < afterEnd && unpaired.size > 0; index++) {
    const name = nameOf(after[index]);
    origins[index] = unpaired.get(name) ?? -1;
    unpaired.delete(name);
  }
  return origins;
}

function isPair(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  const name = nameOf(a);
  return name === undefined ? isSameData(a, b) : name === nameOf(b);
}

function nameOf(item: unknown): unknown {
  return typeof item === 'object' && item !== null ? ((item as Row).id ?? (item as Row).path) : undefined;
}
