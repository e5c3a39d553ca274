import { isObject } from '../input/json.ts';
import { LIMITS } from '../input/limits.ts';
import { UnusableFileError } from '../input/unusable.ts';
import { sum } from '../common/collections.ts';
import type { Block } from '../report/embedding.ts';
import { unpackCounts } from '../report/packed-counts.ts';
import { formatCount } from '../common/units.ts';

const DEEPEST_COLUMN = 32;

export const corruptData = (): UnusableFileError =>
  new UnusableFileError('the data in the report is corrupt; get the file again');

export const tooMuchData = (): UnusableFileError =>
  new UnusableFileError(
    `its data unpacks to more than the limit of ${formatCount(LIMITS.recordCharacters)} characters or ${formatCount(LIMITS.pageValues)} values`,
  );

/** A few bytes of columns can stand for any amount of data, so a page's are measured before any is unpacked. */
export class ColumnCheck {
  #values = 0;
  #characters = 0;

  block(block: unknown): Block {
    if (!isObject(block) || !isCount(block.length)) throw corruptData();
    this.#column(block.column, block.length, 0);
    return block as unknown as Block;
  }

  /** Takes the cases in the order of `fromColumn`. */
  #column(column: unknown, length: number, depth: number): void {
    this.#charge(length, 0);
    if (!isObject(column) || depth > DEEPEST_COLUMN) throw corruptData();
    if ('lengths' in column) {
      this.#column(column.items, sum(countsIn(column.lengths, length)), depth + 1);
    } else if ('fields' in column) {
      if (!isObject(column.fields)) throw corruptData();
      for (const [name, field] of Object.entries(column.fields)) {
        if (name === '__proto__' || !isObject(field)) throw corruptData();
        const stretches = countsIn(field.stretches);
        if (sum(stretches) > length) throw corruptData();
        const rows = sum(stretches.filter((_, index) => index % 2 === 1));
        this.#column(field.column, rows, depth + 1);
      }
    } else if ('deltas' in column) {
      countsIn(column.deltas, length);
    } else if ('values' in column) {
      const { values, picks } = column;
      if (!Array.isArray(values) || (picks === undefined && values.length !== length)) throw corruptData();
      for (const pick of picks === undefined ? values.keys() : countsIn(picks, length))
        this.#charge(0, charactersOf(values[pick]));
    } else if (length > 0) {
      this.#charge(0, length * charactersOf(column.same));
    }
  }

  #charge(values: number, characters: number): void {
    this.#values += values;
    this.#characters += characters;
    if (this.#values > LIMITS.pageValues || this.#characters > LIMITS.recordCharacters) throw tooMuchData();
  }
}

function countsIn(packed: unknown, length?: number): number[] {
  if (typeof packed !== 'string') throw corruptData();
  if (packed.length > LIMITS.pageValues) throw tooMuchData();
  const counts = unpackCounts(packed);
  if (!counts.every(isCount) || counts.length !== (length ?? counts.length)) throw corruptData();
  return counts;
}

function charactersOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value === 'number' || typeof value === 'boolean') return 0;
  throw corruptData();
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
