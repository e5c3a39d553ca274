import { fieldOf } from './given.ts';
import type { Observed } from './types.ts';

/** Boxed, since `undefined` can be thrown too. */
export interface Thrown {
  error: unknown;
}

/**
 * Runs `action` and tells `settled` how it ended. The promise returned is a new one: a handler on the
 * action's own would keep Node from reporting a rejection that the caller ignores.
 */
export function observe<T>(
  action: () => T,
  settled: (thrown?: Thrown, result?: unknown) => void,
): Observed<T> {
  const pass = <Value>(value: Value): Value => {
    settled(undefined, value);
    return value;
  };
  const fail = (error: unknown): never => {
    settled({ error });
    throw error;
  };
  let result: T;
  try {
    result = action();
  } catch (error) {
    return fail(error);
  }
  const isThenable = typeof fieldOf(result, 'then') === 'function';
  return (isThenable ? Promise.resolve(result).then(pass, fail) : pass(result)) as Observed<T>;
}
