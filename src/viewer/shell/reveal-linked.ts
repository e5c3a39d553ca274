import { useEffect } from 'preact/hooks';

/**
 * In a narrow window the inspector lies far below the verdict, where a link to a step would seem to do nothing, and
 * it comes up over the row that was tapped.
 */
export function useRevealLinked(): void {
  useEffect(() => {
    const reveal = ({ target }: MouseEvent): void => {
      const row = (target as Element).closest('.passage-line, .step-row');
      if (!row && !(target as Element).closest('a[href^="#run="]')) return;
      requestAnimationFrame(() => {
        const inspector = document.querySelector('.inspector');
        if (!row) inspector?.scrollIntoView({ block: 'nearest' });
        else if (inspector && getComputedStyle(inspector).position === 'sticky')
          scrollBy(
            0,
            Math.max(0, row.getBoundingClientRect().bottom - (innerHeight - inspector.clientHeight) + 8),
          );
      });
    };
    addEventListener('click', reveal);
    return () => removeEventListener('click', reveal);
  }, []);
}
