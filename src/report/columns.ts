/*
 * A list of JSON values, stored column by column with each distinct string once. It is several times
 * smaller than the plain JSON, which is what makes compression fast, and it is still JSON with readable
 * strings, so a report can be audited.
 */
import { sum } from '../common/collections.ts';
import { packCounts, unpackCounts } from './packed-counts.ts';

/** `picks`, `deltas`, `lengths` and `stretches` are packed counts. */
export type Column =
  | { same: unknown }
  /** Each value's index in `values`. */
  | { values: readonly unknown[]; picks?: string }
  /** Each whole number's distance from the one before: 0, -1, 1, -2 count as 0, 1, 2, 3. */
  | { deltas: string }
  | { lengths: string; items: Column }
  /** `stretches` count the objects without the field and with it, in turn. */
  | { fields: Record<string, { column: Column; stretches: string }> };

/** A column that repeats nothing this early, such as one of ids, gains nothing from a dictionary. */
const DICTIONARY_SAMPLE = 200;

type Row = Record<string, unknown>;

/**
 * The values at one place must be of one sort: all objects, all arrays, or all primitives.
 * A field named `skipped` is left out at any depth.
 */
export function toColumn(values: readonly unknown[], skipped?: string): Column {
  const first = values[0];
  if (Array.isArray(first)) return listColumn(values as unknown[][], skipped);
  if (typeof first === 'object') return objectColumn(values as Row[], skipped);
  if (values.every((value) => value === first)) return { same: first };
  return values.every(hasExactDeltas) ? deltaColumn(values as number[]) : dictionaryColumn(values);
}

export function fromColumn(column: Column, length: number): unknown[] {
  if ('lengths' in column) {
    const lengths = unpackCounts(column.lengths);
    const items = fromColumn(column.items, sum(lengths));
    let end = 0;
    return lengths.map((each) => items.slice(end, (end += each)));
  }
  if ('fields' in column) {
    const objects = Array.from({ length }, (): Row => ({}));
    for (const [name, field] of Object.entries(column.fields)) {
      const rows = rowsIn(unpackCounts(field.stretches));
      fromColumn(field.column, rows.length).forEach((value, index) => {
        objects[rows[index]!]![name] = value;
      });
    }
    return objects;
  }
  if ('deltas' in column) {
    let value = 0;
    return unpackCounts(column.deltas).map((count) => (value += count % 2 ? -(count + 1) / 2 : count / 2));
  }
  if ('values' in column) {
    const { values, picks } = column;
    return picks === undefined ? values.slice() : unpackCounts(picks).map((pick) => values[pick]);
  }
  return new Array<unknown>(length).fill(column.same);
}

/** One field's values, and which rows have it. */
class Field {
  readonly values: unknown[] = [];
  readonly stretches = [0, 0];
  #nextRow = 0;

  add(row: number, value: unknown): void {
    if (row === this.#nextRow) this.stretches[this.stretches.length - 1]!++;
    else this.stretches.push(row - this.#nextRow, 1);
    this.#nextRow = row + 1;
    this.values.push(value);
  }
}

function objectColumn(objects: readonly Row[], skipped: string | undefined): Column {
  const found = fieldsOf(objects, skipped);
  const fields: Extract<Column, { fields: unknown }>['fields'] = {};
  for (const name of [...found.keys()].sort()) {
    const { values, stretches } = found.get(name)!;
    fields[name] = { column: toColumn(values, skipped), stretches: packCounts(stretches) };
  }
  return { fields };
}

function fieldsOf(objects: readonly Row[], skipped: string | undefined): Map<string, Field> {
  const fields = new Map<string, Field>();
  objects.forEach((object, row) => {
    for (const name in object) {
      if (object[name] === undefined || name === skipped) continue;
      if (!fields.has(name)) fields.set(name, new Field());
      fields.get(name)!.add(row, object[name]);
    }
  });
  return fields;
}

function rowsIn(stretches: readonly number[]): number[] {
  const rows: number[] = [];
  for (let index = 0, row = 0; index < stretches.length; index += 2) {
    row += stretches[index]!;
    for (let left = stretches[index + 1]!; left > 0; left--) rows.push(row++);
  }
  return rows;
}

function listColumn(lists: readonly unknown[][], skipped: string | undefined): Column {
  const lengths = lists.map((list) => list.length);
  // Several times faster than `flat`.
  const items: unknown[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return { lengths: packCounts(lengths), items: toColumn(items, skipped) };
}

function deltaColumn(numbers: readonly number[]): Column {
  const deltas = numbers.map((number, index) => number - (numbers[index - 1] ?? 0));
  return { deltas: packCounts(deltas.map((delta) => (delta < 0 ? -2 * delta - 1 : 2 * delta))) };
}

function dictionaryColumn(values: readonly unknown[]): Column {
  const indexes = new Map<unknown, number>();
  const picks: number[] = [];
  for (const [row, value] of values.entries()) {
    if (!indexes.has(value)) indexes.set(value, indexes.size);
    if (indexes.size > row && row === Math.min(DICTIONARY_SAMPLE, values.length - 1)) return { values };
    picks.push(indexes.get(value)!);
  }
  return { values: [...indexes.keys()], picks: packCounts(picks) };
}

function hasExactDeltas(value: unknown): boolean {
  return Number.isInteger(value) && Math.abs(value as number) <= Number.MAX_SAFE_INTEGER / 4;
}
