import type { JSX } from 'preact';

/** A link to an address in the viewer. It stays hidden where the viewer does not run. */
export function ViewerLink({ to, children }: { to: Record<string, string>; children: string }): JSX.Element {
  return (
    <a class="viewer-link" href={`#${new URLSearchParams(to)}`} hidden>
      {children}
    </a>
  );
}
