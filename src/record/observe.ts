import { isPromise } from 'node:util/types';

/** Boxed, since `undefined` can be thrown too. */
export interface Thrown {
  error: unknown;
}

export type OnEnd = (thrown?: Thrown, result?: unknown) => void;

/** Runs the work and tells `onEnd`, which must not throw, how it ended. `isAwaited` picks the results to wait for. */
export function observe<T>(
  work: () => T,
  onEnd: OnEnd,
  isAwaited: (result: unknown) => boolean = isPromise,
): T {
  const pass = <Value>(value: Value): Value => {
    onEnd(undefined, value);
    return value;
  };
  const fail = (error: unknown): never => {
    onEnd({ error });
    throw error;
  };
  let result: T;
  try {
    result = work();
  } catch (error) {
    return fail(error);
  }
  if (!isAwaited(result)) return pass(result);
  // A new promise, since watching the first would hide a rejection that nobody handles.
  const observed = Promise.resolve(result).then(pass, fail);
  // It gets the first one's own properties, such as the `child` of a promised execFile.
  return (
    isPromise(result) ? Object.assign(observed, Object.fromEntries(Object.entries(result))) : observed
  ) as T;
}
