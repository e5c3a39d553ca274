import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { countLeading } from '../../common/collections.ts';
import { handleKey, type KeyActions } from './shortcuts.ts';

const ROWS = { drawn: 90, above: 20, slack: 10 };
const GUESSED_ROW_PIXELS = 40;
const TALLEST = 4_000_000;
const MARGIN_PIXELS = 120;

interface Props {
  class: string;
  label: string;
  length: number;
  /** The row to bring into sight whenever `revealOn` changes, or -1. */
  active: number;
  revealOn: unknown;
  keys: KeyActions;
  /** Gives one `li`. */
  children: (position: number) => JSX.Element;
  after?: ComponentChildren;
}

/** A list of any length whose rows take the height that they need. Only those around the ones in sight exist. */
export function FlowList(props: Props): JSX.Element {
  const { length, active } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLOListElement>(null);
  const startFor = (position: number): number =>
    Math.max(0, Math.min(position - ROWS.above, length - ROWS.drawn));
  const [wanted, setWanted] = useState(() => ({ start: startFor(active) }));
  const start = Math.max(0, Math.min(wanted.start, length - ROWS.drawn));
  const end = Math.min(length, start + ROWS.drawn);
  const guess = Math.min(GUESSED_ROW_PIXELS, TALLEST / length);
  const rowAt = (position: number): HTMLElement | undefined =>
    list.current!.children[position - start] as HTMLElement | undefined;

  // Where a row must be once the rows around it are drawn. Without an offset, anywhere in sight.
  const anchor = useRef<{ position: number; offset?: number }>();
  const wasClicked = useRef(false);
  useLayoutEffect(() => {
    const row = anchor.current && rowAt(anchor.current.position);
    if (!row) return;
    const { offset } = anchor.current!;
    const element = scroller.current!;
    element.scrollTop = offset === undefined ? scrollToShow(row, element) : row.offsetTop - offset;
    if (offset === undefined && element.contains(document.activeElement))
      row.querySelector('a')?.focus({ preventScroll: true });
    anchor.current = undefined;
  }, [wanted]);
  // After the effect above, so that the first row is shown once the list has been given its height.
  useLayoutEffect(() => {
    if (active < 0 || wasClicked.current) return;
    anchor.current = { position: active };
    setWanted({ start: rowAt(active) ? start : startFor(active) });
  }, [props.revealOn]);

  const follow = (): void => {
    if (anchor.current || length === 0) return;
    const { scrollTop, clientHeight } = scroller.current!;
    const bottomOf = (position: number): number => rowAt(position)!.offsetTop + rowAt(position)!.offsetHeight;
    const beyond = scrollTop - bottomOf(end - 1);
    const first =
      scrollTop + clientHeight < rowAt(start)!.offsetTop
        ? Math.floor(scrollTop / guess)
        : beyond > 0
          ? Math.min(length - 1, end + Math.floor((beyond + clientHeight) / guess))
          : start + countLeading(end - start - 1, (offset) => bottomOf(start + offset) <= scrollTop);
    const next = startFor(first);
    const isAtEdge = next === 0 || next === length - ROWS.drawn;
    if (next === start || (Math.abs(next - start) < ROWS.slack && !isAtEdge)) return;
    anchor.current = { position: first, offset: (rowAt(first)?.offsetTop ?? scrollTop) - scrollTop };
    setWanted({ start: next });
  };

  return (
    <div
      ref={scroller}
      class={`flow-list ${props.class}`}
      role="region"
      aria-label={props.label}
      tabIndex={0}
      onScroll={follow}
      onKeyDown={(event) => handleKey(event, props.keys)}
      onClickCapture={() => {
        // A row must not move from under the pointer.
        wasClicked.current = true;
        setTimeout(() => (wasClicked.current = false));
      }}
    >
      <ol ref={list} style={{ paddingBlock: `${start * guess}px ${(length - end) * guess}px` }}>
        {Array.from({ length: end - start }, (_, offset) => props.children(start + offset))}
      </ol>
      {props.after}
    </div>
  );
}

/** As little as shows the row with some of what is around it. Of a tall row, the top. */
function scrollToShow(
  { offsetTop, offsetHeight }: HTMLElement,
  { scrollTop, clientHeight }: Element,
): number {
  const least = offsetTop + offsetHeight + MARGIN_PIXELS - clientHeight;
  return Math.min(offsetTop - MARGIN_PIXELS, Math.max(scrollTop, least));
}
