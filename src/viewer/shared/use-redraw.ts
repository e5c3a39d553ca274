import { useReducer } from 'preact/hooks';

/** For a component that shows something mutable: draws it again. */
export function useRedraw(): (change: void) => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}
