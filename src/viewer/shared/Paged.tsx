import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../common/units.ts';

interface Props<T> {
  class: string;
  items: readonly T[];
  pageSize: number;
  children: (item: T) => ComponentChildren;
}

/** A list that grows a page at a time, for items whose heights differ. */
export function Paged<T>({ items, pageSize, children, ...attributes }: Props<T>): JSX.Element {
  const [shown, setShown] = useState(pageSize);
  const rest = items.length - shown;
  return (
    <>
      <ol {...attributes}>{items.slice(0, shown).map((item) => children(item))}</ol>
      {rest > 0 && (
        <button class="show-more" onClick={() => setShown(shown + pageSize)}>
          {rest > pageSize ? `Show ${pageSize} more of ${formatCount(rest)}` : `Show ${rest} more`}
        </button>
      )}
    </>
  );
}
