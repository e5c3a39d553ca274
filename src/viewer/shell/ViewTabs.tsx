import type { JSX } from 'preact';
import type { Navigate } from '../address.ts';
import { useShortcuts } from '../shared/shortcuts.ts';
import { Tabs } from '../shared/Tabs.tsx';
import type { View } from '../views/view.ts';

interface Props {
  views: readonly View[];
  shown: View;
  navigate: Navigate;
}

export function ViewTabs({ views, shown, navigate }: Props): JSX.Element {
  const show = (view: string): void => navigate({ view });
  useShortcuts(Object.fromEntries(views.map(({ name }, index) => [index + 1, () => show(name)])));
  return (
    <Tabs
      label="View"
      class="tabs"
      idPrefix="tab"
      controls="stage"
      titles={Object.fromEntries(views.map(({ name, title }) => [name, title]))}
      selected={shown.name}
      onSelect={show}
    />
  );
}
