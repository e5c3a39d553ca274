import type { JSX } from 'preact';
import { handleKey } from './shortcuts.ts';

interface Props<Tab extends string> {
  label: string;
  class?: string;
  /** A tab's id is this, a dash and its name. */
  idPrefix: string;
  /** The id of the panel. */
  controls: string;
  titles: Record<Tab, string>;
  selected: Tab;
  onSelect: (tab: Tab) => void;
}

export function Tabs<Tab extends string>(props: Props<Tab>): JSX.Element {
  const { idPrefix, titles, selected, onSelect } = props;
  const tabs = Object.keys(titles) as Tab[];
  const move = (by: number) => (): void => {
    const next = tabs.at((tabs.indexOf(selected) + by) % tabs.length)!;
    onSelect(next);
    document.getElementById(`${idPrefix}-${next}`)?.focus();
  };
  return (
    <div
      class={props.class}
      role="tablist"
      aria-label={props.label}
      onKeyDown={(event) => handleKey(event, { ArrowLeft: move(-1), ArrowRight: move(1) })}
    >
      {tabs.map((tab) => (
        <button
          role="tab"
          id={`${idPrefix}-${tab}`}
          aria-selected={tab === selected}
          aria-controls={props.controls}
          tabIndex={tab === selected ? 0 : -1}
          onClick={() => onSelect(tab)}
        >
          {titles[tab]}
        </button>
      ))}
    </div>
  );
}
