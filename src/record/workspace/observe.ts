import { isPromise } from 'node:util/types';

export type Failure = { error: unknown } | undefined;

/** Runs the work and tells `onEnd`, which must not throw, when it is over. */
export function observe<T>(work: () => T, onEnd: (failure: Failure) => void): T {
  const pass = <V>(value: V): V => (onEnd(undefined), value);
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
  if (!isPromise(result)) return pass(result);
  // A new promise, since watching the first would hide a rejection that nobody handles.
  // It gets the first one's own properties, such as the `child` of a promised execFile.
  return Object.assign(result.then(pass, fail), Object.fromEntries(Object.entries(result))) as T;
}

const pending = new Set<(code: number) => void>();

function flush(code: number): void {
  for (const onExit of [...pending].reverse()) onExit(code);
}

/** Calls back if the process exits before the returned function is called. All callers share one listener. */
export function watchExit(onExit: (code: number) => void): () => void {
  if (pending.size === 0) process.on('exit', flush);
  pending.add(onExit);
  return () => {
    pending.delete(onExit);
    if (pending.size === 0) process.off('exit', flush);
  };
}
