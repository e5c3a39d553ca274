import { useEffect } from 'preact/hooks';

/** In a narrow window the inspector lies far below the verdict, where a link to a step would seem to do nothing. */
export function useRevealLinked(): void {
  useEffect(() => {
    const reveal = ({ target }: MouseEvent): void => {
      if (!(target as Element).closest('a[href^="#run="]')) return;
      requestAnimationFrame(() => document.querySelector('.inspector')?.scrollIntoView({ block: 'nearest' }));
    };
    addEventListener('click', reveal);
    return () => removeEventListener('click', reveal);
  }, []);
}
