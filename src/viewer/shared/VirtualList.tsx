import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { countLeading } from '../../common/collections.ts';
import { scrollRange } from './scroll-range.ts';
import { handleKey, type KeyActions } from './shortcuts.ts';
import { useRedraw } from './use-redraw.ts';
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
  /** The same for an item in a later list, so that it can keep its place on the screen. */
  keyOf: (item: T) => string;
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
  const { name, items, heightOf, keyOf, active } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const wasClicked = useRef(false);
  const redraw = useRedraw();
  const { height } = useSize(scroller);
  const tops = useMemo(() => {
    const offsets = new Float64Array(items.length + 1);
    items.forEach((item, position) => (offsets[position + 1] = offsets[position]! + heightOf(item)));
    return offsets;
  }, [items]);

  const { contentHeight, speed } = scrollRange(tops[items.length]!, height);
  const drawn = useRef({ items, tops, keyOf, speed });
  const scrolled = (scroller.current?.scrollTop ?? 0) * drawn.current.speed;
  const scrollTop =
    drawn.current.items === items ? scrolled : keepFirstRow(scrolled, drawn.current, { items, tops, keyOf });
  useLayoutEffect(() => {
    if (scrollTop !== scrolled || speed !== drawn.current.speed)
      scroller.current!.scrollTop = scrollTop / speed;
    drawn.current = { items, tops, keyOf, speed };
  }, [items, speed]);

  useLayoutEffect(() => {
    const element = scroller.current!;
    if (active >= 0 && !wasClicked.current) {
      const view = { scrollTop: element.scrollTop * speed, clientHeight: element.clientHeight };
      element.scrollTop = scrollToShow(tops[active]!, tops[active + 1]!, view, props.alwaysCentre) / speed;
    }
    redraw();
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
      onScroll={() => redraw()}
      onKeyDown={(event) => handleKey(event, props.keys)}
      onClickCapture={() => {
        // A row must not move from under the pointer.
        wasClicked.current = true;
        setTimeout(() => (wasClicked.current = false));
      }}
    >
      <div role="none" style={{ height: `${contentHeight}px` }}>
        {items.slice(first, end).map((item, offset) => {
          const position = first + offset;
          const top = tops[position]! - (scrollTop - scrollTop / speed);
          const style = { top: `${top}px`, height: `${heightOf(item)}px` };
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
  { scrollTop, clientHeight }: Pick<Element, 'scrollTop' | 'clientHeight'>,
  alwaysCentre = false,
): number {
  const nearest = Math.min(top, Math.max(scrollTop, bottom - clientHeight));
  const isNear = Math.abs(nearest - scrollTop) <= 2 * (bottom - top);
  return isNear && !alwaysCentre ? nearest : (top + bottom - clientHeight) / 2;
}

interface Layout<T> {
  items: readonly T[];
  tops: Float64Array;
  keyOf: (item: T) => string;
}

/** Where to scroll so that the first row in sight stays put. At the very top, new rows come into sight. */
function keepFirstRow<T>(scrollTop: number, before: Layout<T>, after: Layout<T>): number {
  const first = countLeading(before.items.length, (position) => before.tops[position + 1]! <= scrollTop);
  if (scrollTop === 0 || first === before.items.length) return scrollTop;
  const key = before.keyOf(before.items[first]!);
  const position = after.items.findIndex((item) => after.keyOf(item) === key);
  return position < 0 ? scrollTop : scrollTop + after.tops[position]! - before.tops[first]!;
}
