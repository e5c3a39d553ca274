import type { ComponentChildren, JSX } from 'preact';
import { describeLocation } from '../../../output/wording/report.ts';
import type { Address } from '../../address.ts';
import { addressOfFile, useDebugger, type DebuggerState, type Mode } from '../state.ts';

/** Follows a control. Another mode replaces that control, so the focus moves to the panel and is not lost. */
export function follow({ navigate, mode }: DebuggerState, to: Address): void {
  navigate(to);
  if (to.mode !== undefined && to.mode !== mode) document.getElementById('mode')?.focus();
}

interface NavigateButtonProps {
  to: Address;
  class?: string;
  title?: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}

export function NavigateButton({ to, isCurrent, children, ...attributes }: NavigateButtonProps): JSX.Element {
  const state = useDebugger();
  return (
    <button {...attributes} aria-current={isCurrent || undefined} onClick={() => follow(state, to)}>
      {children}
    </button>
  );
}

interface FileLinkProps {
  path: string;
  line?: number;
  mode?: Mode;
}

export function FileLink({ path, line, mode = 'source' }: FileLinkProps): JSX.Element {
  return (
    <NavigateButton class="inline-link path" to={{ ...addressOfFile(path, line), mode }}>
      {describeLocation({ path, line })}
    </NavigateButton>
  );
}
