import { isPromise } from 'node:util/types';
import { fieldOf } from './given.ts';

/** Boxed, since `undefined` can be thrown too. */
export interface Thrown {
  error: unknown;
}

type OnEnd = (thrown?: Thrown, result?: unknown) => void;

/** What an action returned; any thenable becomes a promise. */
export type Observed<T> = T extends PromiseLike<infer Value> ? Promise<Value> : T;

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

/** Waits for any thenable, as browser drivers return them. */
export function observeAction<T>(action: () => T, onEnd: OnEnd): Observed<T> {
  return observe(action, onEnd, (result) => typeof fieldOf(result, 'then') === 'function') as Observed<T>;
}
