import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Highlighted } from '../components/Text.tsx';
import type { Navigate } from './address.ts';
import { Inspector } from './inspector/Inspector.tsx';
import { filterRuns } from './runs/filter.ts';
import { RunList } from './runs/RunList.tsx';
import { SearchIndex } from './search/search-index.ts';
import { SearchBox } from './search/SearchBox.tsx';
import { Selection } from './selection.ts';
import { useFillWindow } from './shared/fill-window.ts';
import { Help } from './shared/Help.tsx';
import { traceKeys } from './shared/key-lists.ts';
import { useShortcuts } from './shared/shortcuts.ts';
import { CopyButtons } from './shell/CopyButtons.tsx';
import { useRevealLinked } from './shell/reveal-linked.ts';
import { RunNotes } from './shell/RunNotes.tsx';
import { ViewTabs } from './shell/ViewTabs.tsx';
import type { RootProps } from './start.tsx';
import { viewsFor } from './views/index.ts';
import { REPLAY } from './views/replay/index.ts';

const NO_HITS: number[] = [];

export function App({ store, address, navigate }: RootProps): JSX.Element {
  const { report } = store;
  const { actor, outcome } = address;
  const query = address.q?.trim() ?? '';
  const index = useMemo(() => new SearchIndex(store), [store]);
  const filtered = useMemo(() => filterRuns(report.runs, { actor, outcome }), [report, actor, outcome]);
  const hits = query ? index.find(query, filtered) : undefined;
  const listed = useMemo(() => (hits ? [...hits.keys()] : filtered), [hits, filtered]);

  const [revealCount, setRevealCount] = useState(0);
  const reveal: Navigate = (change, series) => {
    navigate(change, series);
    setRevealCount((count) => count + 1);
  };
  const selection = new Selection(store, listed, address, reveal, revealCount);
  const { run, diagnosed } = selection.model;
  const views = viewsFor(selection.model);
  const view = views.find(({ name }) => name === address.view) ?? views[0]!;
  const isOpenByDefault = !view.standsAlone || address.step !== undefined;
  const isInspecting = address.inspector === undefined ? isOpenByDefault : address.inspector !== 'closed';
  const closeInspector = (): void => navigate({ inspector: 'closed' });
  const goToFailure = (): void => {
    // A run that recovered has no diagnosis, but its verdict counts the steps that failed.
    const failure = diagnosed >= 0 ? diagnosed : selection.model.failureAfter(selection.step);
    if (failure < 0) return;
    const step = failure === diagnosed ? undefined : run.steps[failure]!.id;
    reveal({ run: run.id, step, at: undefined, q: undefined, inspector: undefined });
  };
  useRevealLinked();
  useShortcuts({
    Escape: closeInspector,
    i: () => navigate({ inspector: isInspecting ? 'closed' : isOpenByDefault ? undefined : 'open' }),
    f: goToFailure,
  });

  return (
    <Highlighted.Provider value={query}>
      <div class="workspace" ref={useFillWindow()}>
        <div class="toolbar">
          <ViewTabs views={views} shown={view} navigate={navigate} />
          <SearchBox navigate={reveal} {...{ address, index, filtered, hits, selection }} />
          <div class="tools">
            <CopyButtons store={store} address={address} selection={selection} />
            <Help of={traceKeys(views)} />
          </div>
        </div>
        <div class="panes">
          {report.runs.length > 1 && (
            <RunList all={report.runs} {...{ listed, hits, address, navigate, selection }} />
          )}
          <div
            class="card pane stage"
            role="tabpanel"
            id="stage"
            aria-labelledby={`tab-${view.name}`}
            key={run.id}
          >
            <view.Component selection={selection} hits={hits && (hits.get(run) ?? NO_HITS)} />
            {!view.standsAlone && <RunNotes selection={selection} />}
          </div>
          {isInspecting && (
            <Inspector
              store={store}
              selection={selection}
              isRunning={view === REPLAY && selection.phase !== 'ended'}
              onClose={closeInspector}
            />
          )}
        </div>
      </div>
    </Highlighted.Provider>
  );
}
