/*
 * A list of JSON values, stored column by column with each distinct string once. It is several times
 * smaller than the plain JSON, which is what makes compression fast, and it is still JSON with readable
 * strings, so a report can be audited.
 */
export type Column =
  | { same: unknown }
  /** Each value's index in `values`. */
  | { values: unknown[]; picks?: number[] }
  /** Each whole number's distance from the one before. */
  | { deltas: number[] }
  | { lengths: Column; items: Column }
  /** `rows` are the objects that have the field, unless all do. */
  | { fields: Record<string, { column: Column; rows?: { deltas: number[] } }> };

type Row = Record<string, unknown>;

/** The values at one place must be of one sort: all objects, all arrays, or all primitives. */
export function toColumn(values: readonly unknown[]): Column {
  const first = values[0];
  if (Array.isArray(first)) {
    const lists = values as unknown[][];
    const items: unknown[] = [];
    for (const list of lists) for (const item of list) items.push(item);
    return { lengths: toColumn(lists.map((list) => list.length)), items: toColumn(items) };
  }
  if (typeof first === 'object') return objectColumn(values as Row[]);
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
  if ('values' in column) return column.picks?.map((pick) => column.values[pick]) ?? column.values;
  return new Array<unknown>(length).fill(column.same);
}

function objectColumn(objects: readonly Row[]): Column {
  const byName = new Map<string, { rows: number[]; values: unknown[] }>();
  objects.forEach((object, row) => {
    for (const name in object) {
      const value = object[name];
      if (value === undefined) continue;
      let field = byName.get(name);
      if (!field) byName.set(name, (field = { rows: [], values: [] }));
      field.rows.push(row);
      field.values.push(value);
    }
  });
  const fields = [...byName.keys()].sort().map((name) => {
    const { rows, values } = byName.get(name)!;
    return [
      name,
      { column: toColumn(values), ...(rows.length < objects.length && { rows: deltaColumn(rows) }) },
    ];
  });
  return { fields: Object.fromEntries(fields) };
}

function deltaColumn(numbers: readonly number[]): { deltas: number[] } {
  return { deltas: numbers.map((value, index) => value - (numbers[index - 1] ?? 0)) };
}

function dictionaryColumn(values: readonly unknown[]): Column {
  const indexes = new Map<unknown, number>();
  const picks = values.map((value) => {
    let index = indexes.get(value);
    if (index === undefined) indexes.set(value, (index = indexes.size));
    return index;
  });
  return { values: [...indexes.keys()], ...(indexes.size < values.length && { picks }) };
}

function hasExactDeltas(value: unknown): boolean {
  return Number.isInteger(value) && Math.abs(value as number) <= Number.MAX_SAFE_INTEGER / 2;
}
