import { isObject, type JsonObject } from '../../input/json.ts';
import { countLeading } from '../../common/collections.ts';

const EMPTY: JsonObject = {};

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

export function joined<T>(first: T[], second: T[]): T[] {
  return second.length === 0 ? first : first.length === 0 ? second : first.concat(second);
}

export function earliest(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || (b !== undefined && b < a) ? b : a;
}

/** How many items lie at or before `time`. `sorted` is in ascending order of `timeOf`. */
export function countUntil<T>(sorted: readonly T[], time: number, timeOf: (item: T) => number): number {
  return countLeading(sorted.length, (index) => timeOf(sorted[index]!) <= time);
}
