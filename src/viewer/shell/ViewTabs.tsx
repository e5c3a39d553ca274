import type { JSX } from 'preact';
import type { Navigate } from '../address.ts';
import { useShortcuts } from '../shared/shortcuts.ts';
import { Tabs } from '../shared/Tabs.tsx';

const VIEWS = { replay: 'Replay', tree: 'Tree and timeline' };
type View = keyof typeof VIEWS;

export function ViewTabs({ view, navigate }: { view: View; navigate: Navigate }): JSX.Element {
  const show = (next: View): void => navigate({ view: next });
  useShortcuts({ 1: () => show('replay'), 2: () => show('tree') });
  return (
    <Tabs
      label="View"
      class="tabs"
      idPrefix="tab"
      controls="stage"
      titles={VIEWS}
      selected={view}
      onSelect={show}
    />
  );
}
