import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { countLeading } from '../../model/collections.ts';
import { handleKey, type KeyActions } from './shortcuts.ts';
import { useSize } from './use-size.ts';

const OVERSCAN_PIXELS = 120;

/** What a row must put on its element. */
export interface Slot {
  id: string;
  style: { top: string; height: string };
}

interface Props<T> {
  name: string;
  role: 'tree' | 'listbox';
  label: string;
  items: readonly T[];
  heightOf: (item: T) => number;
  /** The position that the keyboard is on, or -1. */
  active: number;
  /** The active item is scrolled into view whenever this changes. */
  revealOn: unknown;
  /** Centring makes the view the same however the reader got there. */
  alwaysCentre?: boolean;
  keys: KeyActions;
  children: (item: T, slot: Slot) => JSX.Element;
}

/** A list of any length, of which only the rows in sight exist. */
export function VirtualList<T>(props: Props<T>): JSX.Element {
  const { name, items, heightOf, active } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const wasClicked = useRef(false);
  const [scrollTop, setScrollTop] = useState(0);
  const { height } = useSize(scroller);
  const tops = useMemo(() => {
    const offsets = new Float64Array(items.length + 1);
    items.forEach((item, position) => (offsets[position + 1] = offsets[position]! + heightOf(item)));
    return offsets;
  }, [items]);

  useLayoutEffect(() => {
    const element = scroller.current!;
    if (active >= 0 && !wasClicked.current) {
      element.scrollTop = scrollToShow(tops[active]!, tops[active + 1]!, element, props.alwaysCentre);
    }
    setScrollTop(element.scrollTop);
  }, [props.revealOn, height > 0]);

  const first = countLeading(items.length, (position) => tops[position + 1]! < scrollTop - OVERSCAN_PIXELS);
  const end = countLeading(
    items.length,
    (position) => tops[position]! < scrollTop + height + OVERSCAN_PIXELS,
  );
  return (
    <div
      ref={scroller}
      class={`virtual-list ${name}`}
      role={props.role}
      aria-label={props.label}
      aria-activedescendant={active >= first && active < end ? `${name}-${active}` : undefined}
      tabIndex={0}
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
      onKeyDown={(event) => handleKey(event, props.keys)}
      onClickCapture={() => {
        // A row must not move from under the pointer.
        wasClicked.current = true;
        setTimeout(() => (wasClicked.current = false));
      }}
    >
      <div role="none" style={{ height: `${tops[items.length]}px` }}>
        {items.slice(first, end).map((item, offset) => {
          const position = first + offset;
          const style = { top: `${tops[position]}px`, height: `${heightOf(item)}px` };
          return props.children(item, { id: `${name}-${position}`, style });
        })}
      </div>
    </div>
  );
}

/** A row just out of sight is brought to the edge; one further away, to the middle. */
function scrollToShow(
  top: number,
  bottom: number,
  { scrollTop, clientHeight }: Element,
  alwaysCentre = false,
): number {
  const nearest = Math.min(top, Math.max(scrollTop, bottom - clientHeight));
  const isNear = Math.abs(nearest - scrollTop) <= 2 * (bottom - top);
  return isNear && !alwaysCentre ? nearest : (top + bottom - clientHeight) / 2;
}
