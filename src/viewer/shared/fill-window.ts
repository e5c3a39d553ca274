import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Tells the style sheet how much of the page lies above the element, so that it can take the rest of the window. */
export function useFillWindow(): RefObject<HTMLDivElement> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const measure = (): void =>
      element.current?.style.setProperty('--above', `${element.current.offsetTop}px`);
    measure();
    // A frame later, since a new height can bring a scroll bar and so resize what is observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    for (const top of document.querySelectorAll('.masthead, .verdict')) observer.observe(top);
    return () => observer.disconnect();
  }, []);
  return element;
}
