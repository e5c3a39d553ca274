import type { ComponentChildren, JSX } from 'preact';
import type { Address } from '../../address.ts';
import { placeAt, subjectOf, useInquiry, type Inquiry, type Mode } from '../inquiry.ts';

/** Follows a control. Another mode replaces that control, so the focus moves to the panel and is not lost. */
export function follow({ navigate, mode }: Inquiry, to: Address): void {
  navigate(to);
  if (to.mode !== undefined && to.mode !== mode) document.getElementById('mode')?.focus();
}

interface GoProps {
  to: Address;
  class?: string;
  title?: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}

export function Go({ to, isCurrent, children, ...attributes }: GoProps): JSX.Element {
  const inquiry = useInquiry();
  return (
    <button {...attributes} aria-current={isCurrent || undefined} onClick={() => follow(inquiry, to)}>
      {children}
    </button>
  );
}

interface PlaceProps {
  path: string;
  line?: number;
  mode?: Mode;
}

export function Place({ path, line, mode = 'source' }: PlaceProps): JSX.Element {
  return (
    <Go class="inline-link path" to={{ ...placeAt(path, line), mode }}>
      {subjectOf(path, line)}
    </Go>
  );
}
