import { useLayoutEffect, useRef } from 'preact/hooks';

const SYMBOL = /^[^\w\s]$/;

export type KeyActions = Record<string, () => unknown>;

/** Runs the action for the event's key, unless a modifier or an inner element has a claim on it. */
export function handleKey(event: KeyboardEvent, actions: KeyActions): void {
  if (event.defaultPrevented || isChord(event)) return;
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]!();
}

/** Many keyboards type a symbol such as `[` with Option, or with AltGr, which Windows reports as Ctrl and Alt. */
function isChord({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return metaKey || (altKey ? !SYMBOL.test(key) : ctrlKey);
}

/** Keys that work anywhere on the page while the component is shown. The help names them all. */
export function useShortcuts(actions: KeyActions, isActive = (): boolean => true): void {
  const latest = useRef({ actions, isActive });
  latest.current = { actions, isActive };
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (!belongsToControl(event) && latest.current.isActive()) handleKey(event, latest.current.actions);
    };
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}

function belongsToControl({ key, target }: KeyboardEvent): boolean {
  const isIn = (selector: string): boolean => target instanceof Element && target.closest(selector) !== null;
  if (isIn('dialog')) return true;
  if (key === 'Escape') return false;
  if (key === ' ' && isIn('button, summary, input[type="checkbox"]')) return true;
  return isIn('input[type="search"], select') || (key.startsWith('Arrow') && isIn('input'));
}

/** The keys that move through a list. `position` is -1 when nothing is chosen. */
export function listKeys(position: number, length: number, moveTo: (position: number) => void): KeyActions {
  const PAGE = 10;
  const to = (target: number) => () => length > 0 && moveTo(Math.max(0, Math.min(target, length - 1)));
  return {
    ArrowDown: to(position + 1),
    ArrowUp: to(position - 1),
    PageDown: to(position + PAGE),
    PageUp: to(position - PAGE),
    Home: to(0),
    End: to(length - 1),
  };
}
