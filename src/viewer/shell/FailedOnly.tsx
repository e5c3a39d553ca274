import type { JSX } from 'preact';
import type { Address } from '../address.ts';
import { failuresOf } from '../failures.ts';
import type { Selection } from '../selection.ts';
import { useShortcuts } from '../shared/shortcuts.ts';

export function FailedOnly({
  address,
  selection,
}: {
  address: Address;
  selection: Selection;
}): JSX.Element | null {
  const isOn = address.only === 'failed';
  const isOffered = isOn || failuresOf(selection.model).length > 0;
  const toggle = (): void => selection.keepToFailures(!isOn);
  useShortcuts({ o: toggle }, () => isOffered);
  if (!isOffered) return null;
  return (
    <button class="failed-only" aria-pressed={isOn} onClick={toggle}>
      <span class="status is-failed">Failed only</span>
    </button>
  );
}
