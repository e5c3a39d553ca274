/*
 * A list of JSON values, stored column by column with each distinct string once. It is several times
 * smaller than the plain JSON, which is what makes compression fast, and it is still JSON with readable
 * strings, so a report can be audited.
 */
export type Column =
  | { same: unknown }
  /** Each value's index in `values`. */
  | { values: readonly unknown[]; picks?: number[] }
  /** Each whole number's distance from the one before. */
  | { deltas: number[] }
  | { lengths: Column; items: Column }
  /** `rows` are the objects that have the field, unless all do. */
  | { fields: Record<string, { column: Column; rows?: { deltas: number[] } }> };

/** A column that repeats nothing this early, such as one of ids, gains nothing from a dictionary. */
const DICTIONARY_SAMPLE = 1000;

type Row = Record<string, unknown>;

/**
 * The values at one place must be of one sort: all objects, all arrays, or all primitives.
 * A field named `skipped` is left out at any depth.
 */
export function toColumn(values: readonly unknown[], skipped?: string): Column {
  const first = values[0];
  if (Array.isArray(first)) {
    const lists = values as unknown[][];
    const items: unknown[] = [];
    for (const list of lists) for (const item of list) items.push(item);
    return { lengths: toColumn(lists.map((list) => list.length)), items: toColumn(items, skipped) };
  }
  if (typeof first === 'object') return objectColumn(values as Row[], skipped);
  if (values.every((value) => value === first)) return { same: first };
  return values.every(hasExactDeltas) ? deltaColumn(values as number[]) : dictionaryColumn(values);
}

export function fromColumn(column: Column, length: number): unknown[] {
  if ('lengths' in column) {
    const lengths = fromColumn(column.lengths, length) as number[];
    const items = fromColumn(
      column.items,
      lengths.reduce((sum, each) => sum + each, 0),
    );
    let end = 0;
    return lengths.map((each) => items.slice(end, (end += each)));
  }
  if ('fields' in column) {
    const objects = Array.from({ length }, (): Row => ({}));
    for (const [name, field] of Object.entries(column.fields)) {
      const rows = field.rows && (fromColumn(field.rows, 0) as number[]);
      fromColumn(field.column, rows?.length ?? length).forEach((value, index) => {
        objects[rows ? rows[index]! : index]![name] = value;
      });
    }
    return objects;
  }
  if ('deltas' in column) {
    let value = 0;
    return column.deltas.map((delta) => (value += delta));
  }
  if ('values' in column) return column.picks?.map((pick) => column.values[pick]) ?? column.values.slice();
  return new Array<unknown>(length).fill(column.same);
}

function objectColumn(objects: readonly Row[], skipped: string | undefined): Column {
  const names = new Set<string>();
  let previous: string[] = [];
  for (const object of objects) {
    // Neighbours mostly have the same fields in the same order, which is cheaper to see than to look up.
    let position = 0;
    for (const name in object) {
      if (previous[position++] === name) continue;
      previous = Object.keys(object);
      for (const each of previous) names.add(each);
      break;
    }
  }

  const fields: Extract<Column, { fields: unknown }>['fields'] = {};
  for (const name of [...names].filter((each) => each !== skipped).sort()) {
    const all = objects.map((object) => object[name]);
    const rows = all.includes(undefined) ? definedRows(all) : undefined;
    if (!rows) fields[name] = { column: toColumn(all, skipped) };
    else if (rows.length > 0) {
      fields[name] = {
        column: toColumn(
          rows.map((row) => all[row]),
          skipped,
        ),
        rows: deltaColumn(rows),
      };
    }
  }
  return { fields };
}

function definedRows(values: readonly unknown[]): number[] {
  const rows: number[] = [];
  for (let row = 0; row < values.length; row++) if (values[row] !== undefined) rows.push(row);
  return rows;
}

function deltaColumn(numbers: readonly number[]): { deltas: number[] } {
  return { deltas: numbers.map((value, index) => (index === 0 ? value : value - numbers[index - 1]!)) };
}

function dictionaryColumn(values: readonly unknown[]): Column {
  const sample = values.slice(0, DICTIONARY_SAMPLE);
  if (new Set(sample).size === sample.length) return { values };
  const indexes = new Map<unknown, number>();
  const picks = values.map((value) => {
    let index = indexes.get(value);
    if (index === undefined) indexes.set(value, (index = indexes.size));
    return index;
  });
  return { values: [...indexes.keys()], picks };
}

function hasExactDeltas(value: unknown): boolean {
  return Number.isInteger(value) && Math.abs(value as number) <= Number.MAX_SAFE_INTEGER / 2;
}
