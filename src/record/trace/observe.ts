import type { Observed } from './types.ts';

/** Boxed, since `undefined` can be thrown too. */
export interface Thrown {
  error: unknown;
}

/**
 * Runs `action` and tells `settled` how it ended. The promise returned is a new one: a handler on the
 * action's own would keep Node from reporting a rejection that the caller ignores.
 */
export function observe<T>(action: () => T, settled: (thrown?: Thrown) => void): Observed<T> {
  const pass = <Value>(value: Value): Value => {
    settled();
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

/** Of a caller's value, which may be no object, or have a getter that throws. */
export function fieldOf(value: unknown, name: string | number): unknown {
  try {
    return (value as Record<string, unknown> | undefined)?.[name];
  } catch {
    return undefined;
  }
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
