import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Tells the style sheet how tall the verdict is, so that the element can take the rest of the window. */
export function useFillWindow(): RefObject<HTMLDivElement> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const verdict = document.querySelector<HTMLElement>('.verdict')!;
    const measure = (): void => element.current?.style.setProperty('--above', `${verdict.offsetHeight}px`);
    measure();
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  }, []);
  return element;
}
