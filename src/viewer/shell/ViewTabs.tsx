import type { JSX } from 'preact';
import type { Navigate } from '../address.ts';
import { handleKey, useShortcuts } from '../shared/shortcuts.ts';

const VIEWS = { replay: 'Replay', tree: 'Tree and timeline' };
type View = keyof typeof VIEWS;

export function ViewTabs({ view, navigate }: { view: View; navigate: Navigate }): JSX.Element {
  const show = (next: View): void => navigate({ view: next });
  const showOther = (): void => {
    const other = view === 'replay' ? 'tree' : 'replay';
    show(other);
    document.getElementById(`tab-${other}`)?.focus();
  };
  useShortcuts({ 1: () => show('replay'), 2: () => show('tree') });

  return (
    <div
      class="tabs"
      role="tablist"
      aria-label="View"
      onKeyDown={(event) => handleKey(event, { ArrowLeft: showOther, ArrowRight: showOther })}
    >
      {(Object.keys(VIEWS) as View[]).map((each) => (
        <button
          role="tab"
          id={`tab-${each}`}
          aria-selected={each === view}
          aria-controls="stage"
          tabIndex={each === view ? 0 : -1}
          onClick={() => show(each)}
        >
          {VIEWS[each]}
        </button>
      ))}
    </div>
  );
}
