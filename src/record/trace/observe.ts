import { observe, type OnEnd } from '../observe.ts';
import { fieldOf } from './given.ts';
import type { Observed } from './types.ts';

/** Waits for any thenable, as browser drivers return them. */
export function observeAction<T>(action: () => T, onEnd: OnEnd): Observed<T> {
  return observe(action, onEnd, (result) => typeof fieldOf(result, 'then') === 'function') as Observed<T>;
}
