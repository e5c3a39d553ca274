import { isObject } from '../../input/json.ts';

const DEEPEST_VALUE = 32;

export type Entries = ReadonlyMap<string, unknown>;

/** A list of attributes. Reading one takes it out, so that the rest can be withheld. */
export class Attributes {
  readonly #values: Map<string, unknown>;

  constructor(list: unknown) {
    this.#values = decodePairs(list, 0);
  }

  get unread(): Entries {
    return this.#values;
  }

  /** The first of `keys` that holds a name, a number or a list of names. */
  label(...keys: string[]): string | undefined {
    let first: string | undefined;
    for (const key of keys) {
      const label = labelOf(this.#values.get(key));
      if (label === undefined) continue;
      this.#values.delete(key);
      first ??= label;
    }
    return first;
  }

  /** The value of the first of `keys` that is there. The others stay. */
  take(...keys: string[]): unknown {
    const key = keys.find((each) => this.#values.has(each)) ?? '';
    const value = this.#values.get(key);
    this.#values.delete(key);
    return value ?? undefined;
  }

  count(...keys: string[]): number | undefined {
    const count = Number(this.label(...keys));
    return Number.isSafeInteger(count) && count >= 0 ? count : undefined;
  }
}

export function labelOf(value: unknown): string | undefined {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  const isNames = Array.isArray(value) && value.every((item) => typeof item === 'string');
  const text = isNames ? value.join(', ') : value;
  return typeof text === 'string' && text !== '' ? text : undefined;
}

function decodePairs(list: unknown, depth: number): Map<string, unknown> {
  const values = new Map<string, unknown>();
  if (!Array.isArray(list)) return values;
  for (const pair of list)
    if (isObject(pair) && typeof pair.key === 'string') values.set(pair.key, decode(pair.value, depth));
  return values;
}

export function decode(value: unknown, depth = 0): unknown {
  if (!isObject(value)) return value ?? null;
  if (depth === DEEPEST_VALUE) return '(nested too deeply to show)';
  const { arrayValue, kvlistValue, intValue } = value;
  if (isObject(kvlistValue)) return Object.fromEntries(decodePairs(kvlistValue.values, depth + 1));
  if (isObject(arrayValue))
    return Array.isArray(arrayValue.values) ? arrayValue.values.map((item) => decode(item, depth + 1)) : [];
  if (typeof intValue === 'string' && Number.isSafeInteger(Number(intValue))) return Number(intValue);
  return value.stringValue ?? intValue ?? value.doubleValue ?? value.boolValue ?? value.bytesValue ?? null;
}
