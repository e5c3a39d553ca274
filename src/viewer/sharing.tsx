import { render, type JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../common/units.ts';
import { TextList } from '../components/sharing.tsx';
import { freeTextOf, type FreeText } from '../report/free-text.ts';
import type { ReportStore } from './report-store.ts';

const TEXTS_AT_ONCE = 1000;

/** Completes a list of "Check before sharing" when it is opened, since that unpacks the whole report. */
export function completeSharingLists(store: ReportStore): void {
  let groups: FreeText[] | undefined;
  for (const place of document.querySelectorAll<HTMLElement>('[data-unlisted]')) {
    const complete = (): void => {
      groups ??= freeTextOf(store.unpackAll());
      const { texts } = groups.find(({ title }) => title === place.dataset.unlisted)!;
      place.replaceChildren();
      render(<Unlisted texts={texts.slice(Number(place.dataset.from))} />, place);
    };
    place.closest('details')!.addEventListener('toggle', complete, { once: true });
  }
}

function Unlisted({ texts }: { texts: string[] }): JSX.Element {
  const [shown, setShown] = useState(TEXTS_AT_ONCE);
  return (
    <>
      <TextList texts={texts.slice(0, shown)} />
      {shown < texts.length && (
        <button type="button" onClick={() => setShown(shown * 2)}>
          List more ({formatCount(texts.length - shown)} left)
        </button>
      )}
    </>
  );
}
