import { fieldOf } from './given.ts';

/** Tells the options' `onError` instead of throwing. */
export function quietly<T>(work: () => T, options: unknown): T | undefined {
  try {
    return work();
  } catch (error) {
    const onError = fieldOf(options, 'onError');
    // Within a promise, so that a listener can neither throw nor reject.
    if (typeof onError === 'function') new Promise((resolve) => resolve(onError(error))).catch(() => {});
    return undefined;
  }
}
