import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Run } from '../../model/report.ts';
import { formatCount, plural } from '../../common/units.ts';
import type { Address, Navigate } from '../address.ts';
import type { Selection } from '../selection.ts';
import { IconButton } from '../shared/IconButton.tsx';
import { handleKey, useShortcuts } from '../shared/shortcuts.ts';
import { toNarrowing } from '../views/index.ts';
import type { Hits, SearchIndex } from './search-index.ts';

interface Props {
  address: Address;
  navigate: Navigate;
  index: SearchIndex;
  filtered: readonly Run[];
  hits: Hits | undefined;
  selection: Selection;
}

export function SearchBox({ address, navigate, index, filtered, hits, selection }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ '/': () => input.current?.select() });
  const { run } = selection.model;
  const narrowing = toNarrowing(selection.model, address);
  const all = useMemo(
    () => [...(hits ?? [])].flatMap(([run, steps]) => steps.map((step) => ({ run, step }))),
    [hits],
  );
  const current = all.findIndex((hit) => hit.run === run && hit.step === selection.step);

  const search = (text: string): void => {
    const found = text.trim() ? index.find(text.trim(), filtered, address.only === 'failed') : undefined;
    // Stay in this run while it has a hit.
    const elsewhere = found && !found.has(run) ? [...found.keys()][0] : undefined;
    const place = elsewhere ? { run: elsewhere.id, step: undefined, at: undefined } : { run: run.id };
    navigate({ q: text || undefined, ...narrowing, ...place }, 'search');
  };
  const walk = (by: 1 | -1): void => {
    const start =
      current >= 0
        ? current + by
        : by > 0
          ? Math.max(
              0,
              all.findIndex((hit) => hit.run === run),
            )
          : -1;
    const hit = all.at(start % all.length);
    if (hit)
      navigate({ run: hit.run.id, step: hit.run.steps[hit.step]!.id, at: undefined, ...narrowing }, 'hits');
  };

  return (
    <div class="search" role="search">
      <input
        ref={input}
        type="search"
        aria-label="Search steps"
        placeholder="Search steps and evidence"
        spellcheck={false}
        value={address.q ?? ''}
        onFocus={() => index.prepare()}
        onInput={(event) => search(event.currentTarget.value)}
        onKeyDown={(event) =>
          handleKey(event, {
            Enter: () => walk(event.shiftKey ? -1 : 1),
            Escape: () => (address.q ? search('') : input.current?.blur()),
          })
        }
      />
      <span role="status">
        {hits && `${current >= 0 ? `${formatCount(current + 1)} of ` : ''}${plural(all.length, 'hit')}`}
      </span>
      {all.length > 0 && <IconButton icon="up" label="Previous hit" onClick={() => walk(-1)} />}
      {all.length > 0 && <IconButton icon="down" label="Next hit" onClick={() => walk(1)} />}
    </div>
  );
}
